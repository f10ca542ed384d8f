import type { BoardView } from "../view";
import { Art } from "./Art";
import { anchor, BOX, GOAL, jumpsOf, SIDE } from "./grid";
import { jumpLine } from "./spine";
import "./snakes.css";

export const snakesView: BoardView = {
  box: BOX,
  tokenSize: 92,
  Art,
  colour: (_, seat) => seat,
  corner: ({ players }, seat, viewer) => (seat - (viewer ?? 0) + players) % players,
  spot: (_setup, _viewer, seat, _token, place) =>
    place ? anchor(place) : { x: 48 + seat * 68, y: SIDE + 48, scale: 0.85 },
  route: (setup, from, to) => jumpLine(jumpsOf(setup), from, to),
  where: (_, square) => (square ? ["at.square", { square }] : ["at.start"]),
  progress: (_, square) => square / GOAL,
  standing: (_, place) => (place ? ["standing.square", { square: Number(place) }] : ["standing.start"]),
};
