/** Any game's board with its tokens. It is told what is legal, and knows no rules. */

import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { look } from "../app/settings";
import type { Move, Place, Seat, Setup, Turn } from "../protocol";
import type { Outcome } from "./beats";
import { Landings } from "./Landings";
import { Moments } from "./Moments";
import { Piece } from "./Piece";
import { type Piece as PieceId, placeTokens } from "./placement";
import { distance, type Point } from "./plane";
import type { Stage } from "./stage";
import { t } from "./text";
import { CELL, tokensOf } from "./view";
import { boardRatio, seatClass, VIEWS, viewBox } from "./views";
import "./themes.css";
import "./board.css";

/** How far from a token, or from where it would land, a tap still means that token. */
const REACH = 1.5 * CELL;

export interface BoardProps {
  setup: Setup;
  /** Animates the board. Without one it shows `positions`. */
  stage?: Stage<Outcome>;
  positions?: Place[];
  seats?: (Pick<Seat, "look"> | null)[];
  /** The seat to draw nearest. */
  viewer?: number | null;
  turn?: Pick<Turn, "seat" | "moves"> | null;
  /** Offers the turn's moves. */
  onPick?: (token: number) => void;
  /** Moves to show without offering them. */
  preview?: { seat: number; moves: Move[] };
  theme?: string;
  /** Laid over the board. */
  children?: ComponentChildren;
}

export function Board(props: BoardProps) {
  const { setup, stage, seats, viewer = null, turn, onPick, theme = look.value.board } = props;
  const view = VIEWS[setup.game];
  const [pointed, setPointed] = useState<number | null>(null);
  const positions = stage?.positions.value ?? props.positions ?? [];
  const playing = stage?.playing.value;
  const active = stage?.actor.value ?? turn?.seat;
  const offer = onPick && turn?.moves ? { seat: turn.seat, moves: turn.moves } : props.preview;

  const moveOf = ({ seat, token }: PieceId) =>
    seat === offer?.seat ? offer.moves.find((move) => move.token === token) : undefined;
  const travelling = ({ seat, token }: PieceId) =>
    playing?.journey?.seat === seat && playing.journey.token === token;
  const pieces = placeTokens(setup, viewer, positions, { travelling, pickable: (piece) => !!moveOf(piece) });
  const choices = pieces.flatMap((piece) => {
    const move = moveOf(piece);
    const spot = (place: number) => view.spot(setup, viewer, piece.seat, piece.token, place);
    return move ? [{ move, piece, spot }] : [];
  });

  function pickNearest(event: MouseEvent & { currentTarget: HTMLElement }) {
    if (!onPick || !turn?.moves || (event.target as Element).closest("button")) return;
    const frame = event.currentTarget.getBoundingClientRect();
    const unit = view.box.width / frame.width;
    const tap: Point = {
      x: view.box.x + (event.clientX - frame.left) * unit,
      y: view.box.y + (event.clientY - frame.top) * unit,
    };
    const [nearest] = choices
      .map(({ move, piece, spot }) => ({
        move,
        gap: Math.min(distance(tap, piece), 2 * distance(tap, spot(move.to))),
      }))
      .sort((a, b) => a.gap - b.gap);
    if (nearest && nearest.gap < REACH) onPick(nearest.move.token);
  }

  const art = useMemo(
    () => <view.Art setup={setup} viewer={viewer} theme={theme} />,
    [setup.game, setup.players, JSON.stringify(setup.options), viewer, theme],
  );
  return (
    <div class="board" data-game={setup.game} style={{ "--ratio": boardRatio(setup.game) }}>
      {/* biome-ignore lint/a11y: forgives a near miss by a finger; each token has its own button */}
      <div
        class="board-face"
        style={{ "--token": `${(view.tokenSize / view.box.width) * 100}%` }}
        onClick={pickNearest}
      >
        <svg
          class="art"
          data-board={theme}
          data-active={active === undefined ? undefined : view.colour(setup, active)}
          viewBox={viewBox(setup.game)}
          role="img"
          aria-label={t("board")}
        >
          {art}
        </svg>
        <svg class="board-marks" viewBox={viewBox(setup.game)} aria-hidden="true">
          {view.walls?.(setup, viewer, positions).map(({ x, y }, index) => (
            <rect key={index} class="wall" x={x - 64} y={y - 64} width="128" height="128" rx="14" />
          ))}
          {offer && (
            <g class={seatClass(setup, offer.seat)}>
              <Landings choices={choices} pointed={pointed} />
            </g>
          )}
        </svg>
        {pieces.map((piece) => (
          <Piece
            key={`${piece.seat}.${piece.token}`}
            {...{ setup, viewer, piece }}
            look={seats?.[piece.seat]?.look.token}
            trip={playing && travelling(piece) ? playing : undefined}
            move={moveOf(piece)}
            waiting={piece.seat === active && tokensOf(positions[piece.seat] ?? []).length === 1}
            onPick={turn?.moves && onPick}
            onPoint={setPointed}
          />
        ))}
        {stage && <Moments setup={setup} viewer={viewer} stage={stage} />}
        {props.children}
      </div>
    </div>
  );
}
