/** Places in the frame that a feature fills from its `startup.ts`, so that the first screen need not carry it. */

import { signal } from "@preact/signals";
import type { ComponentType } from "preact";

/**
 * - `header`: beside Settings, on every screen but a table
 * - `banner`: under the header
 * - `resume`: above the games
 * - `home`: under the games
 * - `identity`: above the button that takes a seat online
 * - `links`: in the footer, and in a table's menu
 * - `settings`: at the end of the settings screen
 */
type SlotName = "header" | "banner" | "resume" | "home" | "identity" | "links" | "settings";

const fillings = signal<{ slot: SlotName; Filling: ComponentType }[]>([]);

export function fillSlot(slot: SlotName, Filling: ComponentType): void {
  const all = fillings.peek();
  if (all.some((other) => other.slot === slot && other.Filling === Filling)) return;
  fillings.value = [...all, { slot, Filling }];
}

/** A filling that is fetched when its slot is first on screen, so that the first screen does not pay for it. */
export function whenShown(load: () => Promise<{ default: ComponentType }>): ComponentType {
  const loaded = signal<ComponentType | null>(null);
  return () => {
    const Filling = loaded.value;
    if (Filling) return <Filling />;
    load().then((module) => {
      loaded.value = module.default;
    }, console.warn);
    return null;
  };
}

export function Slot({ name }: { name: SlotName }) {
  return <>{fillings.value.map(({ slot, Filling }, order) => slot === name && <Filling key={order} />)}</>;
}
