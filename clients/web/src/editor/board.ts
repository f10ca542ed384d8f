import { signal } from "@preact/signals";
import { stored } from "../app/storage";
import type { Jump } from "../protocol";

const isJump = (value: unknown) =>
  Array.isArray(value) && value.length === 2 && value.every(Number.isInteger);

/** The player's own board: the last that they drew and that the engine accepted. */
export const customBoard = stored<Jump[]>(
  "board",
  1,
  [],
  (value) => Array.isArray(value) && value.every(isJump),
);

/** What the editor made of the board of the form at this address. Going back to that form takes it along. */
export const redrawn = signal<{ form: string; board: URLSearchParams } | null>(null);
