import { token } from "../app/api";

export function start(): void {
  token.subscribe((known) => known && import("./widgets").catch(console.warn));
}
