/** Keeps a copy of the page for offline use, and offers a newer one when no match is on screen. */

import { effect, signal } from "@preact/signals";
import { busy } from "../app/activity";
import { notify } from "../app/notices";
import { t } from "./text";

/** Whether the page will open with no connection. */
export const copy = signal<"fetching" | "ready" | "none">("fetching");

/** `onOutdated` is called once a newer release has been fetched. Rejects if the browser keeps no copy. */
export async function keepCopy(onOutdated: () => void): Promise<void> {
  const workers = navigator.serviceWorker;
  const registration = await workers.register("service-worker.js", { updateViaCache: "none" });
  const outdated = signal(false);
  const firstCopy = !registration.active;
  workers.ready.then(() => {
    copy.value = "ready";
    if (firstCopy && !busy.peek()) notify(t("copy.ready"));
  });

  function lookForRelease(): void {
    if (!registration.waiting || !registration.active || outdated.peek()) return;
    outdated.value = true;
    onOutdated();
  }

  function followInstall(): void {
    const installing = registration.installing;
    installing?.addEventListener("statechange", () => {
      if (installing.state === "installed") lookForRelease();
      if (installing.state === "redundant" && !registration.active) copy.value = "none";
    });
  }

  /** Reloads only this tab: another may be in the middle of a match. */
  function accept(): void {
    const waiting = registration.waiting;
    if (!waiting) location.reload();
    waiting?.addEventListener("statechange", () => waiting.state === "activated" && location.reload());
    waiting?.postMessage("take_over");
  }

  function checkServer(): void {
    // With no connection there is nothing newer to find.
    if (!document.hidden) registration.update().catch(() => {});
  }

  registration.addEventListener("updatefound", followInstall);
  followInstall();
  lookForRelease();
  effect(() =>
    outdated.value && !busy.value
      ? notify(t("release"), { label: t("release.accept"), run: accept })
      : undefined,
  );
  // An installed app may stay open for weeks, and browsers look for a release only when a page loads.
  document.addEventListener("visibilitychange", checkServer);
  effect(() => (busy.value ? checkServer : undefined));
}
