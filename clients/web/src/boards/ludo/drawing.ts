import type { Setup } from "../../protocol";
import type { Drawing } from "../view";
import { Art } from "./Art";
import { colourOf, cornerOf, gridOf, spotOf } from "./grid";
import "./ludo.css";

export function corner(setup: Setup, seat: number, viewer: number | null): number {
  return cornerOf(setup, colourOf(setup, seat), viewer);
}

export const ludoDrawing: Drawing = {
  box: (setup) => gridOf(setup).box,
  tokenSize: 104,
  Art,
  colour: colourOf,
  spot: (setup, viewer, seat, token, place) => spotOf(setup, corner(setup, seat, viewer), token, place),
};
