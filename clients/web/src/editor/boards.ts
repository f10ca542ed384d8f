/** The boards that the player has drawn or played, newest first, each as the query of its link. */

import { askToPersist, stored } from "../app/storage";
import { customBoard } from "./board";
import { type Draft, draftQuery, lastEdited, readDraft } from "./draft";

export const boardOf = (query: string) => readDraft(new URLSearchParams(query)).draft;

/** A browser that has no list yet may have a draft, and another board that was last playable. */
function earlierBoards(): string[] {
  const drafted = boardOf(lastEdited.peek());
  const playable = { ...boardOf(""), jumps: customBoard.peek() };
  const both = String(drafted.jumps) === String(playable.jumps) ? [drafted] : [drafted, playable];
  return both.filter(({ jumps }) => jumps.length).map(draftQuery);
}

export const boards = stored<string[]>(
  "boards",
  1,
  earlierBoards(),
  (value) => Array.isArray(value) && value.every((query) => typeof query === "string"),
);

/** Keeps `draft`, in place of the board that it was edited from, if any. An empty board is not worth keeping. */
export function keepBoard(draft: Draft, editedFrom?: Draft): void {
  const replaced = [draft, editedFrom ?? draft].map(draftQuery);
  const others = boards.peek().filter((query) => !replaced.includes(query));
  boards.value = draft.jumps.length ? [draftQuery(draft), ...others] : others;
  askToPersist();
}

export function forgetBoard(query: string): void {
  boards.value = boards.peek().filter((other) => other !== query);
  if (lastEdited.peek() === query) lastEdited.value = "";
  if (String(customBoard.peek()) === String(boardOf(query).jumps)) customBoard.value = [];
}
