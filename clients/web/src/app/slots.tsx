/** Places in the frame that a feature fills from its `startup.ts`, so that the first screen need not carry it. */

import { signal } from "@preact/signals";
import type { ComponentType } from "preact";

/**
 * - `header`: beside Settings, on every screen but a table
 * - `banner`: under the header
 * - `home`: under the games
 * - `identity`: above the button that takes a seat online
 * - `links`: in the footer, and in a table's menu
 * - `settings`: at the end of the settings screen
 */
type SlotName = "header" | "banner" | "home" | "identity" | "links" | "settings";

const fillings = signal<{ slot: SlotName; Filling: ComponentType }[]>([]);

export function fillSlot(slot: SlotName, Filling: ComponentType): void {
  const all = fillings.peek();
  if (all.some((other) => other.slot === slot && other.Filling === Filling)) return;
  fillings.value = [...all, { slot, Filling }];
}

export function Slot({ name }: { name: SlotName }) {
  return <>{fillings.value.map(({ slot, Filling }, order) => slot === name && <Filling key={order} />)}</>;
}
