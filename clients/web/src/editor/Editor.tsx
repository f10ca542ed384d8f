/** Draws a Snakes and Ladders board. The address always holds the board, so it is also the link to share. */

import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { gameInfo } from "../app/games";
import { useLinkBase } from "../app/linkBase";
import { notify } from "../app/notices";
import type { ScreenProps } from "../app/router";
import { t as common } from "../app/text";
import { Board } from "../boards";
import { jumpsOf } from "../boards/snakes/grid";
import { randomBoard } from "../offline/engine";
import type { Jump } from "../protocol";
import { optionName, valueName } from "../setup/words";
import { Button, Choice, Page, shareLink } from "../ui";
import { customBoard } from "./board";
import { keepBoard } from "./boards";
import { draftQuery, formAddress, lastEdited, OVERSHOOTS } from "./draft";
import { JumpList } from "./JumpList";
import { SavedBoards } from "./SavedBoards";
import { Squares } from "./Squares";
import { t } from "./text";
import { useDrafts } from "./useDrafts";
import { useVerdict, Verdict } from "./Verdict";
import { jumpName } from "./words";
import "./editor.css";

export default function Editor({ query }: ScreenProps) {
  const base = useLinkBase();
  const { draft, unread, edit, open, undo } = useDrafts(query);
  const [start, setStart] = useState<number | null>(null);
  const { jumps } = draft;
  const link = draftQuery(draft);
  const verdict = useVerdict(draft);
  const judged = verdict.answer === "unreachable" ? null : verdict.answer;
  const playable = verdict.current && !!judged?.odds;
  const held = jumps.find(([from]) => from === start);
  const back = query.get("back");
  const keep = () => keepBoard(draft);
  const remove = (jump: Jump) => edit({ jumps: jumps.filter((other) => other !== jump) });

  useLayoutEffect(() => setStart(null), [draft]);
  useEffect(() => {
    if (playable && link === lastEdited.peek()) customBoard.value = jumps;
  }, [playable, link]);

  function choose(square: number): void {
    if (start === null || start === square) setStart(start === null ? square : null);
    else edit({ jumps: [...jumps.filter((jump) => jump !== held), [start, square]] });
  }

  function shuffle(): void {
    randomBoard().then(
      (random) => open({ jumps: random }),
      () => notify(t("no_engine")),
    );
  }

  const prompt =
    start === null
      ? t("pick_start")
      : held
        ? t("pick_new_end", { jump: jumpName(held) })
        : t("pick_end", { square: start });
  return (
    <Page
      title={t("title")}
      back={back && /^\/(host|offline)\//.test(back) ? `#${back}` : "#/guide/snakes"}
      wide
    >
      {unread !== undefined && (
        <p class="card bad" role="alert">
          {t("unread", { part: unread })}
        </p>
      )}
      <div class="editor">
        <div class="editor-board">
          <div class="editor-prompt">
            <p role="status">{prompt}</p>
            {start === null && jumps.length > 0 && verdict.objection && (
              <p class="editor-objection" aria-hidden="true">
                {verdict.objection}
              </p>
            )}
            {held && <Button onClick={() => remove(held)}>{t("remove")}</Button>}
          </div>
          <Board setup={{ game: "snakes", players: 2, options: { board: "custom", jumps } }}>
            <Squares
              {...{ jumps, start }}
              faulty={judged?.fault?.square}
              onChoose={choose}
              onCancel={() => setStart(null)}
              onRemove={remove}
            />
          </Board>
        </div>
        <div class="stack">
          <Verdict {...verdict} />
          <div class="editor-tools">
            <Button icon="back" disabled={!undo} onClick={undo}>
              {t("undo")}
            </Button>
            <Button icon="die" onClick={shuffle}>
              {t("random")}
            </Button>
            <Button icon="plus" disabled={!jumps.length} onClick={() => open({ jumps: [] })}>
              {t("new")}
            </Button>
          </div>
          <section class="card stack">
            <h2>{t("play")}</h2>
            <div class="editor-tools">
              <Button
                kind="primary"
                icon="people"
                disabled={!playable}
                href={formAddress("host", draft, back)}
                onClick={keep}
              >
                {common("way.host")}
              </Button>
              <Button
                kind="primary"
                icon="phone"
                disabled={!playable}
                href={formAddress("offline", draft, back)}
                onClick={keep}
              >
                {common("way.offline")}
              </Button>
              <Button
                icon="share"
                disabled={!playable}
                onClick={() =>
                  shareLink(`${base ?? location.origin + location.pathname}#/editor?${link}`, t("share_text"))
                }
              >
                {t("share")}
              </Button>
            </div>
            <Choice
              label={optionName("overshoot")}
              values={OVERSHOOTS}
              value={draft.overshoot}
              name={(value) => valueName("overshoot", value)}
              onChange={(overshoot) => edit({ overshoot })}
            />
          </section>
          <SavedBoards shown={link} onOpen={open} />
          <section class="card stack">
            <h2>{t("jumps")}</h2>
            {jumps.length ? <JumpList jumps={jumps} onRemove={remove} /> : <p class="soft">{t("empty")}</p>}
            <div class="row">
              <span class="soft">{t("start_from")}</span>
              {Object.keys(gameInfo("snakes").geometry.boards).map((board) => (
                <Button key={board} onClick={() => open({ jumps: jumpsOf({ options: { board } }) })}>
                  {valueName("board", board)}
                </Button>
              ))}
            </div>
            <p id="editor-keys" class="soft small">
              {t("keys")}
            </p>
          </section>
        </div>
      </div>
    </Page>
  );
}
