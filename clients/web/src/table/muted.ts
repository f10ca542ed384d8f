/** The players whose emotes this browser does not show. */

import { stored } from "../app/storage";

const MOST = 500;

export const muted = stored<string[]>("muted", 1, [], Array.isArray);

export function setMuted(player: string, mute: boolean): void {
  const others = muted.peek().filter((each) => each !== player);
  muted.value = mute ? [...others, player].slice(-MOST) : others;
}
