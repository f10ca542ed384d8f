import { t as appText } from "../app/text";
import { COMPUTER, PEOPLE } from "./saved";
import { t } from "./text";

/** A level, COMPUTER or PEOPLE. */
export function opponentName(against: string): string {
  if (against === PEOPLE || against === COMPUTER) return t(against);
  return appText(`level.${against}` as Parameters<typeof appText>[0]);
}
