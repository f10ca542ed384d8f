/** The guide's text is found by prefix, so a game's guide is written in the catalogues alone. */

import { t } from "./text";
import en from "./text/en.json";

export type Key = keyof typeof en;

/** The entries `<prefix>.1`, `<prefix>.2` and so on. */
export function passages(prefix: string): string[] {
  return Object.keys(en)
    .filter((key) => key.replace(/\.\d+$/, "") === prefix)
    .map((key) => t(key as Key));
}
