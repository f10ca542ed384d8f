/** Slow matches on the home page: those that wait for the player, and one card for the rest. */

import { address } from "../app/router";
import { t as common } from "../app/text";
import { fillWaiting, WaitingCard } from "../home/Waiting";
import { hear } from "../online/request";
import { matchPath, screenAt } from "../online/screens";
import type { HeldMatch } from "../protocol";
import { playerId, useHeld } from "./held";
import { t } from "./text";
import { lastVisit, noteTold, visits } from "./visits";
import { standing, title } from "./words";

const MOST_AT_HOME = 3;

export function showAtHome(): void {
  fillWaiting("turns", AtHome);
}

// Not by the table, since a match that has closed or expired shows none.
address.subscribe((now) => {
  const screen = screenAt(now);
  if (screen.kind === "match" && lastVisit(screen.match)?.stage === "ended") noteTold(screen.match);
});

// Whoever gives a match up needs no card to say that it has ended.
hear("left", ({ match, reason }) => reason === "left" && noteTold(match));

function AtHome() {
  const { matches = [], now } = useHeld();
  const turns = matches.filter((each) => each.your_turn).slice(0, MOST_AT_HOME);
  const rest = matches.slice(turns.length);
  return (
    <>
      <MatchCards matches={rest.length > 1 ? turns : matches} now={now} />
      <EndedCards most={MOST_AT_HOME} />
      {rest.length > 1 && (
        <WaitingCard
          icon="list"
          title={t("all")}
          detail={t("count", { count: matches.length })}
          href="#/slow"
        />
      )}
    </>
  );
}

export function MatchCards({ matches, now }: { matches: HeldMatch[]; now: number }) {
  return (
    <>
      {matches.map((held) => (
        <WaitingCard
          key={held.match}
          icon={held.your_turn ? "die" : "clock"}
          title={title(held)}
          detail={standing(held, now)}
          urgent={held.your_turn}
          href={`#${matchPath(held.match)}`}
        />
      ))}
    </>
  );
}

export function EndedCards({ most }: { most?: number }) {
  const ended = visits.value.filter(({ player, stage }) => stage === "ended" && player === playerId());
  return (
    <>
      {ended.slice(0, most).map(({ match, game }) => (
        <WaitingCard
          key={match}
          icon="flag"
          title={t("ended", { game: common(`game.${game}`) })}
          detail={t("ended.text")}
          href={`#${matchPath(match)}`}
        />
      ))}
    </>
  );
}
