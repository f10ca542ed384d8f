/** What a player who is not looking must still learn: by screen reader, by sound and by the tab's title. */

import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { attention } from "../app/activity";
import { cue } from "../boards";
import type { State } from "../protocol";
import type { TableProps } from "./props";
import { t } from "./text";
import { callToAct, tell, turnHint } from "./words";

const KEPT = 4;
const spoken = signal<{ id: number; text: string }[]>([]);
let lastId = 0;

export function announce(text: string): void {
  if (text) spoken.value = [...spoken.peek().slice(1 - KEPT), { id: ++lastId, text }];
}

export function Announcer({ feed, mine, online, state }: TableProps & { state: State }) {
  const call = callToAct(state, mine);
  const benched = state.status === "playing" && mine.some((seat) => state.seats[seat]?.auto);

  useEffect(() => {
    const stop = feed.follow((view, events) => {
      announce(
        (events ?? [])
          .map((event) => tell(view.state, event))
          .filter(Boolean)
          .join(" "),
      );
    });
    return () => {
      stop();
      spoken.value = [];
      attention.value = "";
    };
  }, [feed]);
  useEffect(() => {
    if (call) announce(`${call}. ${turnHint(state)}`);
  }, [call, state.turn?.id]);
  useEffect(() => {
    attention.value = benched ? t("auto_on") : call;
    if (benched) announce(t("auto_on"));
    if (call && online) cue("turn", { felt: true });
  }, [call, benched]);

  return (
    <div class="sr-only" role="log" aria-live="polite" aria-label={t("announcements")}>
      {spoken.value.map(({ id, text }) => (
        <p key={id}>{text}</p>
      ))}
    </div>
  );
}
