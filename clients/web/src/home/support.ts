/** What the page needs of a browser, so that a lack is named and not taken for a fault of the network. */

import { t } from "./text";

/** Each as its path from the global object, which is also the name to search for. */
const NEEDED = [
  "WebSocket",
  "AbortSignal.timeout",
  "HTMLDialogElement",
  "Array.prototype.findLast",
  "Array.prototype.toSorted",
  "Intl.ListFormat",
  "WebAssembly",
  "Worker",
];

type Scope = { [name: string]: Scope } | undefined;

function has(path: string): boolean {
  return Boolean(path.split(".").reduce((scope, name) => scope?.[name], globalThis as unknown as Scope));
}

/** Says what this browser lacks; empty if nothing. */
export function browserTrouble(): string {
  const missing = NEEDED.filter((path) => !has(path));
  return missing.length ? t("unsupported", { features: missing.join(", ") }) : "";
}
