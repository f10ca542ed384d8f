import { isGameName } from "../app/games";
import { usePolled } from "../app/polling";
import { t as common } from "../app/text";
import { MiniBoard } from "../boards/MiniBoard";
import { SeatBadge } from "../boards/Token";
import { playerName } from "../i18n/names";
import type { LiveMatch } from "../protocol";
import { Empty, Icon, Loading } from "../ui";
import { t } from "./text";
import "./home.css";

export function useLiveMatches(query: string) {
  return usePolled<{ matches: LiveMatch[]; next: string | null }>(
    query ? `matches?${query}` : "matches",
    2500,
  );
}

interface LiveBoardsProps {
  live: ReturnType<typeof useLiveMatches>;
  limit?: number;
  emptyTitle?: string;
}

export function LiveBoards({ live: { data, error }, limit, emptyTitle }: LiveBoardsProps) {
  const matches = data?.matches.filter(({ game }) => isGameName(game)) ?? [];
  if (error && matches.length === 0) {
    return <Empty icon="offline" title={t("live_failed")} text={t("live_failed.text")} />;
  }
  if (!data) return <Loading />;
  if (matches.length === 0) {
    return (
      <Empty
        icon="eye"
        title={emptyTitle ?? t("no_live")}
        text={emptyTitle ? undefined : t("no_live.text")}
      />
    );
  }
  return (
    <ul class="live plain-list">
      {matches.slice(0, limit).map((match) => (
        <li key={match.match}>
          <LiveBoard match={match} />
        </li>
      ))}
    </ul>
  );
}

function LiveBoard({ match }: { match: LiveMatch }) {
  return (
    <a class="card" href={`#/match/${match.match}`}>
      <span class="sr-only">{t("watch", { game: common(`game.${match.game}`) })}</span>
      <div class="live-board">
        <MiniBoard setup={match} positions={match.positions} />
      </div>
      {match.seats.map((seat, number) => (
        <p key={number} class={number === match.turn_seat ? "" : "soft"}>
          <SeatBadge setup={match} seat={number} look={seat?.look} />
          <bdi class="name">{seat && playerName(seat.name)}</bdi>
          {(seat?.bot || seat?.program) && <Icon name="bot" />}
        </p>
      ))}
      <span class="chip">
        <Icon name="eye" />
        {common("watchers", { count: match.watchers })}
      </span>
    </a>
  );
}
