import type { Jump } from "../protocol";
import { t } from "./text";

const REASONS = ["too_many", "off_board", "repeat", "chain", "trap"] as const;

export function jumpName([from, to]: Jump): string {
  return t(from < to ? "ladder" : "snake", { from, to });
}

/** The engine's reason in the player's language, or in its own words if it is a new one. */
export function faultText(fault: { reason: string; square: number | null; message: string }): string {
  const reason = REASONS.find((known) => known === fault.reason);
  return reason ? t(`fault.${reason}`, { square: fault.square ?? "" }) : fault.message;
}
