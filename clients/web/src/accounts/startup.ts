/** Nothing of the account is needed to draw the first screen. */
export function start(): void {
  import("./entrances").then(({ openEntrances }) => openEntrances(), console.warn);
}
