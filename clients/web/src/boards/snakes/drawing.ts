import type { Drawing } from "../view";
import { Art } from "./Art";
import { anchor, BOX, PORCH_STEP, SIDE } from "./grid";
import "./snakes.css";

export const snakesDrawing: Drawing = {
  box: () => BOX,
  tokenSize: 92,
  Art,
  colour: (_, seat) => seat,
  spot: (_setup, _viewer, seat, _token, place) =>
    place ? anchor(place) : { x: 48 + seat * PORCH_STEP, y: SIDE + 48, scale: 0.85 },
};
