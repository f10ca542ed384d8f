import { me } from "../accounts/account";
import { Pending, useLoaded } from "../accounts/loaded";
import { ApiError, api, token } from "../app/api";
import { replaceQuery, type ScreenProps } from "../app/router";
import { formatNumber, language } from "../i18n";
import { playerName } from "../i18n/names";
import { Button, Choice, Empty, Page } from "../ui";
import { t } from "./text";
import "./skill.css";

const BOARDS = {
  week: "rankings?period=week",
  all: "rankings",
  friends: "me/rankings",
  programs: "rankings?league=programs",
};
type Board = keyof typeof BOARDS;
const NAMES = Object.keys(BOARDS) as Board[];
const PODIUM = 3;

interface Ranked {
  place: number;
  id: string;
  name: string;
  rating: number;
  change: number;
  played: number;
  won: number;
}

interface Ranking {
  players: Ranked[];
  me: Ranked | null;
  ends_at: number | null;
}

/** Null if this server keeps no rankings. */
async function read(board: Board): Promise<Ranking | null> {
  if (board === "friends" && !token.peek()) return { players: [], me: null, ends_at: null };
  try {
    return await api<Ranking>(BOARDS[board], { authorised: true });
  } catch (error) {
    if (error instanceof ApiError && error.code === "database_off") return null;
    throw error;
  }
}

export default function Rankings({ query }: ScreenProps) {
  const board = NAMES.find((name) => name === query.get("board")) ?? "week";
  const loaded = useLoaded(() => read(board), `${board} ${token.value}`);
  const snakes = me.value?.games.snakes;
  return (
    <Page title={t("rankings")}>
      <div class="ranking-boards">
        <Choice
          label={t("rankings.of")}
          values={NAMES}
          value={board}
          name={(name) => t(`board.${name}`)}
          onChange={(name) => replaceQuery("/rankings", new URLSearchParams({ board: name }))}
        />
      </div>
      {loaded.data === undefined && <Pending loaded={loaded} />}
      {loaded.data === null && <Empty icon="trophy" title={t("rankings.off")} />}
      {loaded.data && <Standings board={board} ranking={loaded.data} />}
      <section class="stack soft small">
        <p>{t(board === "programs" ? "about.programs" : "about.rating")}</p>
        {board !== "programs" && <p>{t("about.honesty")}</p>}
        <p>
          {t("about.snakes")} {!!snakes?.played && t("about.snakes.own", snakes)}
        </p>
      </section>
    </Page>
  );
}

function Standings({ board, ranking: { players, me: own, ends_at } }: { board: Board; ranking: Ranking }) {
  const play = board !== "programs" && !own && (
    <Button kind="primary" icon="play" href="#/play/ludo">
      {t("get_rated")}
    </Button>
  );
  if (!players.length) {
    return (
      <Empty icon={board === "programs" ? "bot" : "trophy"} title={t(`empty.${board}`)}>
        {play}
      </Empty>
    );
  }
  const dates = new Intl.DateTimeFormat(`${language.value}-u-nu-latn`, {
    weekday: "long",
    hour: "numeric",
    minute: "numeric",
  });
  return (
    <>
      {own && (
        <ul class="card plain-list ranking" aria-label={t("your_place")}>
          <Row player={own} own showsChange />
        </ul>
      )}
      <ol class="card plain-list ranking" aria-label={t(`board.${board}`)}>
        {players.map((player) => (
          <Row key={player.id} player={player} own={player.id === own?.id} />
        ))}
      </ol>
      {ends_at && <p class="soft small centre">{t("starts_afresh", { when: dates.format(ends_at) })}</p>}
      {play}
    </>
  );
}

function Row({ player, own, showsChange }: { player: Ranked; own: boolean; showsChange?: boolean }) {
  const { place, name, rating, change, played, won } = player;
  return (
    <li class={own ? "own" : undefined}>
      <span class={place <= PODIUM ? `ranking-place medal-${place}` : "ranking-place"}>
        {formatNumber(place)}
      </span>
      <span class="ranking-who">
        <strong>{showsChange ? t("your_place") : <bdi>{playerName(name)}</bdi>}</strong>
        <span class="soft small">
          {t("record", { won: formatNumber(won), played: formatNumber(played) })}
        </span>
      </span>
      <span class="ranking-rating">
        <span class="sr-only">{t("rating")}</span>
        <b>{formatNumber(rating, { useGrouping: false })}</b>
        {showsChange && (
          <span class={change < 0 ? "small fell" : "small rose"}>
            <span class="sr-only">{t("last_match")}</span>
            <bdi>{formatNumber(change, { signDisplay: "exceptZero" })}</bdi>
          </span>
        )}
      </span>
    </li>
  );
}
