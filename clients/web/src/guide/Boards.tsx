/** The part of a guide that shows the game's own boards. */

import type { ComponentType } from "preact";
import { defaultOptions, gameInfo } from "../app/games";
import { Board } from "../boards";
import type { GameName, Jump } from "../protocol";
import { ruleSentence, valueName } from "../setup/words";
import { Button } from "../ui";
import { passages } from "./passages";
import { t } from "./text";

function Jumps({ title, jumps }: { title: string; jumps: Jump[] }) {
  return (
    <div>
      <h4>{title}</h4>
      <ul class="row plain-list guide-jumps">
        {jumps.map(([from, to]) => (
          <li key={from} class="chip" dir="ltr">
            {from} → {to}
          </li>
        ))}
      </ul>
    </div>
  );
}

function SnakesBoards() {
  return (
    <>
      <div class="guide-pair">
        {Object.entries(gameInfo("snakes").geometry.boards).map(([board, { ladders, snakes }]) => (
          <div key={board} class="stack">
            <h3>{valueName("board", board)}</h3>
            <Board setup={{ game: "snakes", players: 2, options: { board } }} />
            <p class="soft">{ruleSentence("board", board)}</p>
            <Jumps title={t("ladders")} jumps={ladders} />
            <Jumps title={t("snakes")} jumps={snakes} />
          </div>
        ))}
      </div>
      <div class="row">
        <Button icon="edit" href="#/editor">
          {t("make_board")}
        </Button>
      </div>
    </>
  );
}

function LudoBoard({ players, text }: { players: number; text: string }) {
  return (
    <div class="guide-pair">
      <Board setup={{ game: "ludo", players, options: defaultOptions("ludo") }} />
      <ul class="guide-list">
        {passages(text).map((passage) => (
          <li key={passage}>{passage}</li>
        ))}
      </ul>
    </div>
  );
}

function LudoBoards() {
  return (
    <>
      <LudoBoard players={4} text="ludo.board" />
      <h3>{t("six_arms")}</h3>
      <LudoBoard players={6} text="ludo.six_arms" />
    </>
  );
}

export const BOARDS: Partial<Record<GameName, ComponentType>> = { snakes: SnakesBoards, ludo: LudoBoards };
