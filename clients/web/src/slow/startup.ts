import { token } from "../app/api";

export function start(): void {
  token.subscribe((known) => known && import("./Cards").then(({ showAtHome }) => showAtHome(), console.warn));
}
