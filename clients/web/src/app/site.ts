import { signal } from "@preact/signals";
import type { SiteInfo } from "../protocol";

/** What the operator has made of this server; null until it has answered. `site/startup.ts` keeps it fresh. */
export const site = signal<SiteInfo | null>(null);

export const siteName = () => site.value?.name ?? "Dicehall";
