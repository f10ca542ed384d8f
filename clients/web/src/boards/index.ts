export { Board } from "./Board";
export { COSMETICS, type CosmeticKind, CosmeticPreview, cosmeticName } from "./cosmetics";
export { Die, StageDie } from "./Die";
export { MiniBoard } from "./MiniBoard";
export { cue } from "./sound";
export { Stage } from "./stage";
export { SeatBadge } from "./Token";
export { boardRatio, seatClass, seatCorner } from "./views";
export { describeEvent, describePosition, seatColourName, standing, where } from "./words";
