/** Keeps the document's own attributes in step with the settings. */

import { effect, signal } from "@preact/signals";
import { language } from "../i18n";
import { attention, screenTitle } from "./activity";
import { dark, pace } from "./settings";
import { siteName } from "./site";

export const hidden = signal(document.hidden);

export function dressDocument(): void {
  const root = document.documentElement;
  document.addEventListener("visibilitychange", () => {
    hidden.value = document.hidden;
  });
  effect(() => {
    root.dataset.theme = dark.value ? "dark" : "light";
    root.toggleAttribute("data-still", pace.value === 0);
    root.lang = language.value;
    root.dir = language.value === "ar" ? "rtl" : "ltr";
  });
  effect(() => {
    const call = hidden.value && attention.value && `🎲 ${attention.value}`;
    document.title = [call, screenTitle.value, siteName()].filter(Boolean).join(" · ");
  });
}
