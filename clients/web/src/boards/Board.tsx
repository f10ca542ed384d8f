/** Any game's board with its tokens. It is told what is legal, and knows no rules. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { look } from "../app/settings";
import type { Move, Place, Seat, Setup, Turn } from "../protocol";
import type { Outcome } from "./animations";
import { viewBox } from "./drawings";
import { Landings } from "./Landings";
import { Moments } from "./Moments";
import { Piece } from "./Piece";
import type { Offer, Piece as PieceId } from "./placement";
import { moveAt, offerOf, shapesOf } from "./shapes";
import type { Stage } from "./stage";
import { t } from "./text";
import { tokensOf } from "./view";
import { boardRatio, seatClass, VIEWS } from "./views";
import { moveWords } from "./words";
import "./themes.css";
import "./board.css";

export interface BoardProps {
  setup: Setup;
  /** Animates the board. Without one it shows `positions`. */
  stage?: Stage<Outcome>;
  positions?: Place[];
  seats?: (Pick<Seat, "look"> | null)[];
  /** The seat to draw nearest. */
  viewer?: number | null;
  turn?: Pick<Turn, "seat" | "moves" | "for_seat"> | null;
  /** Offers the turn's moves. */
  onPick?: (token: number) => void;
  /** The seats' names, for the words on the tokens' buttons. */
  names?: string[];
  /** The move to single out, as when the pointer is on its button. */
  pointed?: Move | null;
  /** Moves to show without offering them. */
  preview?: Offer;
  theme?: string;
  /** Laid over the board. */
  children?: ComponentChildren;
}

export function Board(props: BoardProps) {
  const { setup, stage, seats, viewer = null, turn, onPick, names = [], theme = look.value.board } = props;
  const view = VIEWS[setup.game];
  const box = view.box(setup);
  const [pointed, setPointed] = useState<Move | null>(null);
  useLayoutEffect(() => setPointed(null), [turn]);
  const positions = stage?.positions.value ?? props.positions ?? [];
  const playing = stage?.playing.value;
  const active = stage?.actor.value ?? turn?.seat;
  const offer = (onPick && offerOf(turn)) ?? props.preview;

  const travelling = ({ seat, token }: PieceId) =>
    playing?.journey?.seat === seat && playing.journey.token === token;
  const shapes = shapesOf(setup, viewer, positions, { travelling, offer });

  function pick(event: MouseEvent & { currentTarget: HTMLElement }) {
    if (!onPick) return;
    // A key or a screen reader presses a button; a pointer is judged by where it is.
    const pressed = event.detail === 0 && (event.target as Element).closest<HTMLButtonElement>(".pick");
    if (pressed) return onPick(Number(pressed.value));
    const frame = event.currentTarget.getBoundingClientRect();
    const unit = box.width / frame.width;
    const move = moveAt(shapes, {
      x: box.x + (event.clientX - frame.left) * unit,
      y: box.y + (event.clientY - frame.top) * unit,
    });
    if (move) onPick(move.token);
  }

  const art = useMemo(
    () => <view.Art setup={setup} viewer={viewer} theme={theme} />,
    [setup.game, setup.players, JSON.stringify(setup.options), viewer, theme],
  );
  return (
    <div class="board" data-game={setup.game} style={{ "--ratio": boardRatio(setup) }}>
      {/* biome-ignore lint/a11y: it also hears the clicks of the tokens' own buttons */}
      <div class="board-face" style={{ "--token": `${(view.tokenSize / box.width) * 100}%` }} onClick={pick}>
        <svg
          class="art"
          data-board={theme}
          data-active={active === undefined ? undefined : view.colour(setup, active)}
          viewBox={viewBox(setup)}
          role="img"
          aria-label={t("board")}
        >
          {art}
        </svg>
        <svg class="board-marks" viewBox={viewBox(setup)} aria-hidden="true">
          {view.walls?.(setup, viewer, positions).map(({ x, y }, index) => (
            <rect key={index} class="wall" x={x - 64} y={y - 64} width="128" height="128" rx="14" />
          ))}
          {offer && (
            <g class={seatClass(setup, offer.seat)}>
              <Landings landings={shapes.landings} pointed={(props.pointed ?? pointed)?.to} />
            </g>
          )}
        </svg>
        {shapes.pieces.map((piece) => (
          <Piece
            key={`${piece.seat}.${piece.token}`}
            {...{ setup, viewer, piece }}
            look={seats?.[piece.seat]?.look.token}
            trip={playing && travelling(piece) ? playing : undefined}
            waiting={piece.seat === active && tokensOf(positions[piece.seat] ?? []).length === 1}
            label={onPick && piece.move && moveWords(setup, names, positions, piece.seat, piece.move).full}
            onPoint={setPointed}
          />
        ))}
        {stage && <Moments setup={setup} viewer={viewer} stage={stage} />}
        {props.children}
      </div>
    </div>
  );
}
