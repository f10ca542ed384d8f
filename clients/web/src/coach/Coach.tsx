/** A hint and a take-back, for a match on this device. */

import { useState } from "preact/hooks";
import { notify } from "../app/notices";
import { seatNames } from "../boards";
import type { LocalRoom } from "../offline/room";
import { sitting } from "../offline/saved";
import type { State } from "../protocol";
import { JudgedMoves } from "../puzzles/MoveList";
import type { Puzzle } from "../puzzles/puzzle";
import { Button, Dialog, IconButton } from "../ui";
import { t } from "./text";

export function Coach({ room, state }: { room: LocalRoom; state: State }) {
  const [hint, setHint] = useState<{ turn: number; puzzle: Puzzle } | null>(null);
  const { turn, players, options, positions } = state;
  const choices = sitting.value?.choices;
  if (!turn || !choices) return null;
  const choosing = turn.action === "move" && !state.seats[turn.seat]?.bot;

  const askForHint = async () => {
    const moves = choosing && (await room.hint(turn.id));
    if (!moves) return notify(t("hint.not_now"));
    const puzzle = {
      players,
      options,
      positions,
      seat: turn.for_seat ?? turn.seat,
      die: turn.die ?? 0,
      moves,
    };
    setHint({ turn: turn.id, puzzle });
  };

  function takeBack(event: MouseEvent): void {
    if (event.detail > 1) return;
    notify(t(choices?.length ? "taken_back" : "take_back.none"));
    room.takeBack();
  }

  const best = hint?.puzzle.moves[0]?.token ?? 0;
  return (
    <>
      <IconButton icon="undo" label={t("take_back")} onClick={takeBack} />
      <IconButton icon="bulb" label={t("hint")} onClick={askForHint} />
      {hint?.turn === turn.id && (
        <Dialog title={t("hint")} onClose={() => setHint(null)}>
          <JudgedMoves puzzle={hint.puzzle} names={seatNames(state)} />
          <Button
            kind="primary"
            big
            onClick={() => {
              setHint(null);
              room.send({ type: "move", turn: turn.id, token: best });
            }}
          >
            {t("hint.play", { token: best + 1 })}
          </Button>
          <p class="soft small">{t("uncounted")}</p>
        </Dialog>
      )}
    </>
  );
}
