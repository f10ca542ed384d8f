import { computed, signal } from "@preact/signals";
import { stored, storedChoice } from "./storage";

export const THEMES = ["system", "light", "dark"] as const;
export const SPEEDS = ["relaxed", "normal", "fast", "instant"] as const;
const SWITCH = [true, false];

export const theme = storedChoice("theme", THEMES, "system");
export const speed = storedChoice("speed", SPEEDS, "normal");
export const sound = storedChoice("sound", SWITCH, true);
export const vibration = storedChoice("vibration", SWITCH, true);
export const showEmotes = storedChoice("emotes", SWITCH, true);
/** Single-key shortcuts can clash with speech input, so they can be turned off. */
export const shortcuts = storedChoice("shortcuts", SWITCH, true);

export interface OwnLook {
  die: string;
  token: string;
  board: string;
}

const FREE_LOOK: OwnLook = { die: "ivory", token: "pawn", board: "meadow" };

/** The player's cosmetics, kept on the device so that they hold offline. */
export const look = stored("look", 1, FREE_LOOK, (value) =>
  Object.keys(FREE_LOOK).every(
    (part) => typeof (value as Record<string, unknown> | null)?.[part] === "string",
  ),
);

function media(query: string) {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener("change", () => {
    matches.value = list.matches;
  });
  return matches;
}

const prefersDark = media("(prefers-color-scheme: dark)");
export const dark = computed(() => (theme.value === "system" ? prefersDark.value : theme.value === "dark"));
export const reducedMotion = media("(prefers-reduced-motion: reduce)");

const PACES = { relaxed: 1.4, normal: 1, fast: 0.5, instant: 0 };
/** What to multiply an animation's length by; 0 means none. */
export const pace = computed(() => (reducedMotion.value ? 0 : PACES[speed.value]));
