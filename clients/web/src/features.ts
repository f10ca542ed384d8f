/** One download for all the features' start-ups: apart, each would cost the first screen more than its code. */

const STARTUPS = import.meta.glob<() => void>("./*/startup.ts", { eager: true, import: "start" });

/** A feature's `startup.ts` exports `start()`, for work that the first screen must not wait for. */
export function startFeatures(): void {
  // One that fails does not stop the others.
  for (const start of Object.values(STARTUPS)) queueMicrotask(start);
}
