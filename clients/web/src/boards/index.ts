export { Avatar } from "./Avatar";
export { Board } from "./Board";
export { COSMETICS, type CosmeticKind, CosmeticPreview, cosmeticName } from "./cosmetics";
export { Die, StageDie } from "./Die";
export { MiniBoard } from "./MiniBoard";
export { seatPercents, wholePercents } from "./percents";
export { distinctMoves, offerOf } from "./shapes";
export { cue } from "./sound";
export { Stage } from "./stage";
export { SeatBadge } from "./Token";
export { boardRatio, progressOf, seatClass, seatCorner, teamSeats } from "./views";
export {
  describeEvent,
  describePosition,
  moveWords,
  seatColourName,
  seatNames,
  standing,
  where,
} from "./words";
