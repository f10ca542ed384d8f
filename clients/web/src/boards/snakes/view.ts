import type { BoardView } from "../view";
import { snakesDrawing } from "./drawing";
import { GOAL, jumpsOf } from "./grid";
import { jumpLine } from "./spine";

export const snakesView: BoardView = {
  ...snakesDrawing,
  corner: ({ players }, seat, viewer) => (seat - (viewer ?? 0) + players) % players,
  route: (setup, from, to) => jumpLine(jumpsOf(setup), from, to),
  where: (_, square) => (square ? ["at.square", { square }] : ["at.start"]),
  progress: (_, square) => square / GOAL,
  standing: (_, place) => (place ? ["standing.square", { square: Number(place) }] : ["standing.start"]),
};
