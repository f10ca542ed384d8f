/** The styles that can be drawn, and a picture of each for the shop. The first of each kind is the default. */

import { defaultOptions, GAME_NAMES } from "../app/games";
import { Die } from "./Die";
import { MiniBoard } from "./MiniBoard";
import { range } from "./plane";
import { Token } from "./Token";
import { t } from "./text";
import "./cosmetics.css";

export const COSMETICS = {
  die: ["ivory", "ruby", "jade", "midnight", "gold"],
  token: ["pawn", "gem", "crown", "orb", "rocket"],
  board: ["meadow", "ocean", "sunset", "candy", "paper"],
} as const;

export type CosmeticKind = keyof typeof COSMETICS;

/** A style that this release does not know is called by its id. */
export function cosmeticName(kind: CosmeticKind, id: string): string {
  const known = COSMETICS[kind].find((each) => each === id);
  return known ? t(`style.${known}`) : id;
}

export function CosmeticPreview({ kind, id }: { kind: CosmeticKind; id: string }) {
  return (
    <span class={`cosmetic cosmetic-${kind}`} aria-hidden="true">
      {kind === "die" && [5, 1].map((face) => <Die key={face} face={face} look={id} />)}
      {kind === "token" && range(4).map((colour) => <Token key={colour} colour={colour} look={id} />)}
      {kind === "board" &&
        GAME_NAMES.map((game) => (
          <MiniBoard key={game} setup={{ game, players: 4, options: defaultOptions(game) }} theme={id} />
        ))}
    </span>
  );
}
