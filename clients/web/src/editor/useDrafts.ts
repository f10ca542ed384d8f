/** The board in the editor, the steps that Undo goes back through, and what each step saves. */

import { useLayoutEffect, useState } from "preact/hooks";
import { replaceQuery } from "../app/router";
import { redrawn } from "./board";
import { boards, keepBoard } from "./boards";
import { type Draft, draftQuery, lastEdited, readDraft } from "./draft";

interface Step {
  draft: Draft;
  /** Made by hand from the step before, and not opened from a link, the list or the dice. */
  edited?: boolean;
  /** It is the same as another saved board, which a further edit must leave alone. */
  twin?: boolean;
}

export function useDrafts(query: URLSearchParams) {
  const linked = readDraft(query.has("jumps") ? query : new URLSearchParams(lastEdited.peek()));
  const [steps, setSteps] = useState<Step[]>([{ draft: linked.draft }]);
  const { draft, edited, twin } = steps.at(-1) as Step;
  const form = query.get("back");

  // Another link opened in this tab is one more step, so Undo leads back from it.
  useLayoutEffect(() => {
    if (draftQuery(linked.draft) !== draftQuery(draft)) setSteps([...steps, { draft: linked.draft }]);
  }, [query]);

  function show(next: Step[]): void {
    const board = draftQuery((next.at(-1) as Step).draft);
    setSteps(next);
    redrawn.value = form ? { form, board: new URLSearchParams(board) } : null;
    replaceQuery("/editor", form ? `${board}&back=${encodeURIComponent(form)}` : board);
  }

  function save(next: Draft): void {
    keepBoard(next, twin ? undefined : draft);
    lastEdited.value = draftQuery(next);
  }

  function edit(part: Partial<Draft>): void {
    const next = { ...draft, ...part };
    const step = { draft: next, edited: true, twin: boards.peek().includes(draftQuery(next)) };
    save(next);
    show([...steps, step]);
  }

  function undo(): void {
    if (edited) save((steps.at(-2) as Step).draft);
    show(steps.slice(0, -1));
  }

  return {
    draft,
    unread: linked.unread,
    edit,
    /** Turns to another board, and leaves this one as it is saved. */
    open: (part: Partial<Draft>) => show([...steps, { draft: { ...draft, ...part } }]),
    undo: steps.length > 1 ? undo : undefined,
  };
}
