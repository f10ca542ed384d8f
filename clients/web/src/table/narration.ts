/** What a player who is not looking must still learn: by screen reader, by sound and by the tab's title. */

import { useEffect, useRef } from "preact/hooks";
import { attention } from "../app/activity";
import { announce } from "../app/announcements";
import { t as common } from "../app/text";
import { cue, distinctMoves, moveWords, seatNames } from "../boards";
import { formatList } from "../i18n";
import type { State } from "../protocol";
import type { Scene } from "./props";
import { t } from "./text";
import type { Update } from "./timeline";
import { callToAct, teamsInWords, tell, turnHint } from "./words";

function opening(state: State, mine: number[]): string[] {
  if (!state.turn) return [];
  const names = seatNames(state);
  return [
    t("begun", { game: common(`game.${state.game}`), names: formatList(names) }),
    teamsInWords(state, mine),
    callToAct(state, mine) ? "" : `${t("turn_of", { name: names[state.turn.seat] ?? "" })}.`,
  ];
}

/** What the open turn asks of this device, leaving out what has just been said. */
function request({ state, events }: Update, before: State | undefined, mine: number[]): string[] {
  const { turn, positions } = state;
  const call = callToAct(state, mine);
  const calledAlready = before && callToAct(before, mine) === call;
  if (!turn || !call || (calledAlready && before.turn?.id === turn.id)) return [];
  const rollTold = events?.some(({ type }) => type === "rolled");
  const owner = turn.for_seat ?? turn.seat;
  const moves = distinctMoves(positions[owner] ?? [], turn.moves ?? []).map(
    (move) => `${moveWords(state, seatNames(state), positions, owner, move).full}.`,
  );
  return [
    calledAlready ? "" : `${call}.`,
    turn.moves && rollTold ? t("hint.pick") : turnHint(state),
    ...moves,
  ];
}

/** The words for some updates that have just been shown. `before` is missing on sitting down. */
function narrate(updates: Update[], before: State | undefined, mine: number[]): string {
  const last = updates.at(-1);
  if (!last) return "";
  return [
    ...(before ? [] : opening(last.state, mine)),
    ...updates.flatMap(({ state, events }) => (events ?? []).map((event) => tell(state, event))),
    ...request(last, updates.at(-2)?.state ?? before, mine),
  ]
    .filter(Boolean)
    .join(" ");
}

export function useNarration({ mine, online, state }: Scene, shown: Update[]): void {
  const call = callToAct(state, mine);
  const benched = state.status === "playing" && mine.some((seat) => state.seats[seat]?.auto);
  const told = useRef<Update>(undefined);

  useEffect(() => {
    const fresh = shown.slice(shown.indexOf(told.current as Update) + 1);
    announce(narrate(fresh, told.current?.state, mine));
    told.current = shown.at(-1);
  }, [shown.at(-1)]);
  useEffect(() => {
    attention.value = benched ? t("auto_on") : call;
    if (benched) announce(t("auto_on"));
    if (call && online) cue("turn", { felt: true });
    return () => {
      attention.value = "";
    };
  }, [call, benched]);
}
