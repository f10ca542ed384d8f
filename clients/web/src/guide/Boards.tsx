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

function LudoBoard() {
  return (
    <div class="guide-pair">
      <Board setup={{ game: "ludo", players: 4, options: defaultOptions("ludo") }} />
      <ul class="guide-list">
        {passages("ludo.board").map((text) => (
          <li key={text}>{text}</li>
        ))}
      </ul>
    </div>
  );
}

export const BOARDS: Partial<Record<GameName, ComponentType>> = { snakes: SnakesBoards, ludo: LudoBoard };
