import { useState } from "preact/hooks";
import { MiniBoard } from "../boards/MiniBoard";
import { IconButton } from "../ui";
import { Confirm } from "../ui/Confirm";
import { boardOf, boards, forgetBoard } from "./boards";
import type { Draft } from "./draft";
import { t } from "./text";

function Picture({ query }: { query: string }) {
  const options = { board: "custom", jumps: boardOf(query).jumps };
  return <MiniBoard setup={{ game: "snakes", players: 2, options }} />;
}

/** `shown` is the query of the board in the editor. */
export function SavedBoards({ shown, onOpen }: { shown: string; onOpen: (draft: Draft) => void }) {
  const [doomed, setDoomed] = useState<string | null>(null);
  return (
    <section class="card stack">
      <h2>{t("saved")}</h2>
      <p class="soft small">{t("saved.text")}</p>
      <ul class="saved-boards plain-list">
        {boards.value.map((query, index) => (
          <li key={index}>
            <button
              type="button"
              aria-label={t("saved.open", { number: index + 1, count: boardOf(query).jumps.length })}
              aria-current={query === shown}
              onClick={() => onOpen(boardOf(query))}
            >
              <Picture query={query} />
            </button>
            <IconButton
              icon="close"
              label={t("saved.delete", { number: index + 1 })}
              onClick={() => setDoomed(query)}
            />
          </li>
        ))}
      </ul>
      {doomed && (
        <Confirm
          title={t("delete.title")}
          action={t("delete")}
          danger
          run={() => forgetBoard(doomed)}
          onClose={() => setDoomed(null)}
        >
          <div class="doomed-board">
            <Picture query={doomed} />
          </div>
        </Confirm>
      )}
    </section>
  );
}
