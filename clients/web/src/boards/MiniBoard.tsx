import { useMemo } from "preact/hooks";
import { look } from "../app/settings";
import type { Place, Setup } from "../protocol";
import { DRAWINGS, viewBox } from "./drawings";
import { placeTokens } from "./placement";
import { TokenFigure } from "./Token";
import "./themes.css";

interface MiniBoardProps {
  setup: Setup;
  positions?: Place[];
  theme?: string;
}

/** A thumbnail: one picture, with no numbers, sound or controls. */
export function MiniBoard({ setup, positions = [], theme = look.value.board }: MiniBoardProps) {
  const { Art, colour, tokenSize } = DRAWINGS[setup.game];
  const art = useMemo(
    () => <Art setup={setup} viewer={null} theme={theme} mini />,
    [setup.game, setup.players, JSON.stringify(setup.options), theme],
  );
  return (
    <svg class="art mini-board" data-board={theme} viewBox={viewBox(setup)} aria-hidden="true">
      {art}
      {placeTokens(setup, null, positions).map(({ seat, token, x, y, scale }) => (
        <g
          key={`${seat}.${token}`}
          class="mini-token"
          style={{ transform: `translate(${x}px, ${y}px) scale(${(scale * tokenSize) / 78})` }}
        >
          <TokenFigure colour={colour(setup, seat)} />
        </g>
      ))}
    </svg>
  );
}
