import { useEffect, useState } from "preact/hooks";
import { distinctMoves, moveWords, offerOf, seatClass, seatNames } from "../boards";
import type { Move, State, Turn } from "../protocol";
import { Icon } from "../ui";
import { t } from "./text";

/** The buttons appear where Roll was, so a tap that comes sooner than this was meant for Roll. */
const ARMED_MS = 350;

interface MovesProps {
  state: State;
  turn: Turn;
  onPick?: (token: number) => void;
  onPoint: (move: Move | null) => void;
}

/** A large button for each move, numbered as its token is on the board. */
export function Moves({ state, turn, onPick, onPoint }: MovesProps) {
  const [armed, setArmed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setArmed(true), ARMED_MS);
    return () => {
      clearTimeout(timer);
      onPoint(null);
    };
  }, []);
  const names = seatNames(state);
  const { seat, moves } = offerOf(turn) ?? { seat: turn.seat, moves: [] };
  return (
    <fieldset
      class={`moves ${seatClass(state, seat)} ${armed ? "" : "arriving"}`}
      tabIndex={-1}
      aria-label={t("pick")}
    >
      {distinctMoves(state.positions[seat] ?? [], moves).map((move) => {
        const { brief, full, risky } = moveWords(state, names, state.positions, seat, move);
        return (
          <button
            key={move.token}
            type="button"
            class={move.captures ? "button danger" : "button primary"}
            title={full}
            onClick={() => onPick?.(move.token)}
            onFocus={() => onPoint(move)}
            onBlur={() => onPoint(null)}
            onPointerEnter={() => onPoint(move)}
            onPointerLeave={() => onPoint(null)}
          >
            <span class="sr-only">{full}</span>
            <span class="move-marks" aria-hidden="true">
              <b class="move-number">{move.token + 1}</b>
              {risky && <Icon name="alert" />}
              {risky && <span class="move-risk">{t("risky")}</span>}
            </span>
            <span class="move-brief" aria-hidden="true">
              {brief}
            </span>
          </button>
        );
      })}
    </fieldset>
  );
}
