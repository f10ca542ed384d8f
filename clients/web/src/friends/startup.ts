import { token } from "../app/api";

/** A newcomer has no friends or notifications, and loads nothing of either. */
export function start(): void {
  token.subscribe((known) => known && import("./widgets").catch(console.warn));
}
