import { warmUp } from "./engine";

export function start(): void {
  if (!navigator.serviceWorker) warmUp().catch(console.warn);
}
