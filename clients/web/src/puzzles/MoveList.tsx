import "./puzzles.css";
import { distinctMoves, moveWords, seatClass } from "../boards";
import { formatNumber, formatPercent } from "../i18n";
import type { Move } from "../protocol";
import { Icon } from "../ui";
import { isBest, type JudgedMove, type Puzzle, setupOf } from "./puzzle";
import { t } from "./text";

interface ListProps {
  puzzle: Puzzle;
  names: string[];
  onPoint?: (move: Move | null) => void;
}

/** One move for each square, in the tokens' order, which gives nothing away. */
export function choicesOf({ positions, seat, moves }: Puzzle): JudgedMove[] {
  const inOrder = [...moves].sort((one, other) => one.token - other.token);
  return distinctMoves(positions[seat] ?? [], inOrder) as JudgedMove[];
}

function Wording({ puzzle, names, move }: ListProps & { move: Move }) {
  const { brief, full } = moveWords(setupOf(puzzle), names, puzzle.positions, puzzle.seat, move);
  return (
    <>
      <b class={`token-number ${seatClass(setupOf(puzzle), puzzle.seat)}`} aria-hidden="true">
        {move.token + 1}
      </b>
      <strong aria-hidden="true">{brief}</strong>
      <span class="sr-only">{full}</span>
    </>
  );
}

export function Choices({ onPick, ...props }: ListProps & { onPick: (token: number) => void }) {
  return (
    <div class="choices">
      {choicesOf(props.puzzle).map((move) => (
        <button
          key={move.token}
          type="button"
          class="button"
          // The second half of a double click was meant for Next.
          onClick={(event) => event.detail < 2 && onPick(move.token)}
          onFocus={() => props.onPoint?.(move)}
          onBlur={() => props.onPoint?.(null)}
          onPointerEnter={() => props.onPoint?.(move)}
          onPointerLeave={() => props.onPoint?.(null)}
        >
          <Wording {...props} move={move} />
        </button>
      ))}
    </div>
  );
}

export function reasonFor(puzzle: Puzzle, move: JudgedMove): string {
  const best = puzzle.moves[0] ?? move;
  if (!move.kind) return t("why.best");
  if (isBest(puzzle, move.token)) return t("why.as_good");
  const percent = (whole: number) => formatPercent(whole / 100);
  return t(`why.${move.kind}`, {
    token: best.token + 1,
    risk: percent(move.risk),
    best_risk: percent(best.risk),
    threat: percent(move.threat),
    best_threat: percent(best.threat),
  });
}

/** Every move's chance to win, best first, and why the others fall short. */
export function JudgedMoves({ picked, ...props }: ListProps & { picked?: number }) {
  const { puzzle } = props;
  const pickedTo = puzzle.moves.find(({ token }) => token === picked)?.to;
  const moves = choicesOf(puzzle).sort((one, other) => other.chance - one.chance);
  return (
    <ol class="judged" aria-label={t("chances")}>
      {moves.map((move) => (
        <li
          key={move.token}
          class={isBest(puzzle, move.token) ? "best" : move.to === pickedTo ? "missed" : ""}
        >
          {move.to === pickedTo && (
            <span class="chip">
              <Icon name={isBest(puzzle, move.token) ? "check" : "close"} />
              {t("yours")}
            </span>
          )}
          <div class="judged-head">
            <Wording {...props} move={move} />
            <b class="judged-chance">
              <span class="sr-only">{t("chances")}: </span>
              {formatNumber(move.chance, { style: "percent", minimumFractionDigits: 1 })}
            </b>
          </div>
          <span class="judged-bar" style={{ "--share": move.chance }} />
          <p class="soft small">{reasonFor(puzzle, move)}</p>
        </li>
      ))}
    </ol>
  );
}
