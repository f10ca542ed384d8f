/** Nothing of the account is needed to draw the first screen. */
export function start(): void {
  import("./widgets").then(({ addWidgets }) => addWidgets(), console.warn);
}
