/** Tournaments in lists. */

import { useEffect, useState } from "preact/hooks";
import { api, token } from "../app/api";
import { isGameName } from "../app/games";
import { usePolled } from "../app/polling";
import { WaitingCard } from "../home/Waiting";
import type { TournamentSummary } from "../protocol";
import { formatMoment } from "../safety/words";
import { t } from "./text";
import { titleOf } from "./words";

const POLL_MS = 60_000;
const WITHIN_A_WEEK = { timeStyle: undefined, weekday: "long", hour: "numeric", minute: "2-digit" } as const;

type Listed = { tournaments: TournamentSummary[] };

const drawable = (listed?: Listed) => listed?.tournaments.filter(({ game }) => isGameName(game)) ?? [];

/** Those that the player organises or is listed in. */
export function useOwn(): TournamentSummary[] {
  const [listed, setListed] = useState<Listed>();
  useEffect(() => {
    setListed(undefined);
    if (token.value) readOwn().then(setListed, () => {});
  }, [token.value]);
  return drawable(listed).filter(({ organiser, state }) => organiser || state !== "removed");
}

export const readOwn = () => api<Listed>("me/tournaments", { authorised: true });

/** The operator's tournaments that are still `open` to the player. */
export function usePublic() {
  const { data, error } = usePolled<Listed>("tournaments", POLL_MS, token.value);
  return { open: drawable(data).filter(({ state }) => !state), off: error?.code === "database_off" };
}

export function SummaryCards({ summaries }: { summaries: TournamentSummary[] }) {
  return (
    <>
      {summaries.map((summary) => (
        <SummaryCard key={summary.code} summary={summary} />
      ))}
    </>
  );
}

function SummaryCard({ summary }: { summary: TournamentSummary }) {
  const { code, status, starts_at, entrants, organiser, state } = summary;
  const details = [
    t(organiser ? "card.organiser" : state ? "card.yours" : "card.public"),
    status === "waiting" && starts_at ? formatMoment(starts_at, WITHIN_A_WEEK) : t(`card.${status}`),
    entrants > 0 && t("entered", { count: entrants }),
  ];
  return (
    <WaitingCard
      icon="trophy"
      title={titleOf(summary)}
      detail={details.filter(Boolean).join(" · ")}
      urgent={status === "playing" && (organiser || state === "in" || state === "dropped")}
      href={`#/tournament/${code}`}
    />
  );
}
