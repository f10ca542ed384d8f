/** Draws a Snakes and Ladders board. The address always holds the board, so it is also the link to share. */

import { useEffect, useState } from "preact/hooks";
import { gameInfo } from "../app/games";
import { useLinkBase } from "../app/linkBase";
import { notify } from "../app/notices";
import { navigate, type ScreenProps } from "../app/router";
import { t as common } from "../app/text";
import { Board } from "../boards";
import { jumpsOf } from "../boards/snakes/grid";
import { randomBoard } from "../offline/engine";
import type { Jump } from "../protocol";
import { optionName, valueName } from "../setup/words";
import { Button, Choice, Icon, Page, shareLink } from "../ui";
import { customBoard } from "./board";
import { type Draft, draftQuery, formAddress, lastEdited, OVERSHOOTS, readDraft } from "./draft";
import { Squares } from "./Squares";
import { t } from "./text";
import { useVerdict, Verdict } from "./Verdict";
import { jumpName } from "./words";
import "./editor.css";

function opened(query: URLSearchParams) {
  return readDraft(query.has("jumps") ? query : new URLSearchParams(lastEdited.peek()));
}

export default function Editor({ query }: ScreenProps) {
  const base = useLinkBase();
  const [drafts, setDrafts] = useState(() => [opened(query).draft]);
  const [start, setStart] = useState<number | null>(null);
  const draft = drafts.at(-1) as Draft;
  const { jumps } = draft;
  const link = draftQuery(draft);
  const verdict = useVerdict(draft);
  const judged = verdict.answer === "unreachable" ? null : verdict.answer;
  const playable = verdict.current && !!judged?.odds;
  const held = jumps.find(([from]) => from === start);
  const { unread } = opened(query);
  const back = query.get("back");
  const cameFrom = /^\/(host|offline)\//.exec(back ?? "")?.[1];
  const backWithBoard = cameFrom && (playable ? formAddress(cameFrom, draft, back) : `#${back}`);

  function keep(): void {
    customBoard.value = jumps;
  }

  useEffect(() => {
    if (playable && link === lastEdited.peek()) keep();
  }, [playable, link]);

  // Another link opened in this tab is one more step, so Undo leads back from it.
  useEffect(() => {
    const linked = opened(query).draft;
    setDrafts((all) => (draftQuery(all.at(-1) as Draft) === draftQuery(linked) ? all : [...all, linked]));
  }, [query]);

  function show(next: Draft[]): void {
    setDrafts(next);
    setStart(null);
    lastEdited.value = draftQuery(next.at(-1) as Draft);
    navigate(`/editor?${lastEdited.peek()}${back ? `&back=${encodeURIComponent(back)}` : ""}`, {
      replace: true,
    });
  }

  const change = (part: Partial<Draft>) => show([...drafts, { ...draft, ...part }]);
  const remove = (jump: Jump) => change({ jumps: jumps.filter((other) => other !== jump) });

  function choose(square: number): void {
    if (start === null || start === square) setStart(start === null ? square : null);
    else change({ jumps: [...jumps.filter((jump) => jump !== held), [start, square]] });
  }

  function shuffle(): void {
    randomBoard().then(
      (random) => location.hash.startsWith("#/editor") && change({ jumps: random }),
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
    <Page title={t("title")} back={backWithBoard ?? "#/guide/snakes"} wide>
      {unread !== undefined && (
        <p class="card bad" role="alert">
          {t("unread", { part: unread })}
        </p>
      )}
      <div class="editor">
        <div class="editor-board">
          <div class="editor-prompt">
            <p role="status">{prompt}</p>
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
            <Button icon="back" disabled={drafts.length < 2} onClick={() => show(drafts.slice(0, -1))}>
              {t("undo")}
            </Button>
            <Button icon="die" onClick={shuffle}>
              {t("random")}
            </Button>
            <Button icon="close" disabled={!jumps.length} onClick={() => change({ jumps: [] })}>
              {t("clear")}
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
              onChange={(overshoot) => change({ overshoot })}
            />
          </section>
          <section class="card stack">
            <h2>{t("jumps")}</h2>
            {jumps.length ? <JumpList jumps={jumps} onRemove={remove} /> : <p class="soft">{t("empty")}</p>}
            <div class="row">
              <span class="soft">{t("start_from")}</span>
              {Object.keys(gameInfo("snakes").geometry.boards).map((board) => (
                <Button key={board} onClick={() => change({ jumps: jumpsOf({ options: { board } }) })}>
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

function JumpList({ jumps, onRemove }: { jumps: Jump[]; onRemove: (jump: Jump) => void }) {
  // Keyed by place in the list, so that after a removal the focus is on the next jump.
  return (
    <ul class="editor-jumps plain-list">
      {jumps
        .toSorted(([a], [b]) => a - b)
        .map((jump, index) => (
          <li key={index} class={jump[0] < jump[1] ? "rises" : "falls"} dir="ltr">
            {jump.join(jump[0] < jump[1] ? " ↑ " : " ↓ ")}
            <button
              type="button"
              aria-label={t("remove_jump", { jump: jumpName(jump) })}
              onClick={() => onRemove(jump)}
            >
              <Icon name="close" />
            </button>
          </li>
        ))}
    </ul>
  );
}
