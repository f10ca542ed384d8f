/** What is wrong with a custom board, in the player's language. */

import type { Reason } from "../app/api";
import type { Jump } from "../protocol";
import { t } from "./text";

/** The engine's reason, or its own English for one that this release has no words for. */
export function refusalText({ message, reason }: { message: string; reason?: Reason | null }): string {
  const text = reason && t(reason.key as Parameters<typeof t>[0], reason.values);
  return text && text !== reason.key ? text : message;
}

/** About ten times the classic board's length. */
const ENDLESS_ROLLS = 900;

/** Why a board that can be played is probably a mistake; empty if it is not. */
export function boardWarning(jumps: Jump[] | undefined, rolls = 0): string {
  if (!jumps) return "";
  if (!jumps.length) return t("board.empty");
  return rolls > ENDLESS_ROLLS ? t("board.endless") : "";
}
