import { api, token } from "../app/api";
import { hidden } from "../app/document";
import { site } from "../app/site";
import type { SiteInfo } from "../protocol";

const POLL_MS = 60_000;
/** Everyone hears of a change at the same moment. */
const SPREAD_MS = 2000;

async function refresh(): Promise<void> {
  const found = hidden.peek() ? null : await api<SiteInfo>("site").catch(() => null);
  if (!found) return;
  site.value = found;
  if (found.announcement || found.maintenance || found.invite_only || found.contact || found.pages.length) {
    import("./widgets").catch(console.warn);
  }
}

export function start(): void {
  hidden.subscribe(refresh);
  setInterval(refresh, POLL_MS);
  let listening = false;
  token.subscribe((known) => {
    if (!known || listening) return;
    listening = true;
    import("../online/request").then(({ hear }) => {
      hear("changed", ({ what }) => what === "site" && setTimeout(refresh, Math.random() * SPREAD_MS));
    }, console.warn);
  });
}
