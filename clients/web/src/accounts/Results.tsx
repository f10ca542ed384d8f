import { api } from "../app/api";
import { isGameName } from "../app/games";
import { t as common } from "../app/text";
import { formatList, formatNumber, language } from "../i18n";
import { playerName } from "../i18n/names";
import type { GameName } from "../protocol";
import { Icon, IconButton } from "../ui";
import { t } from "./text";

export interface Result {
  match: string;
  game: GameName;
  finished_at: number;
  seat: number;
  names: string[];
  ranks: number[];
  bots: number[];
  left: boolean;
  won: boolean;
  /** The server still has the match, so it can be replayed. */
  kept: boolean;
}

export interface ResultsPage {
  matches: Result[];
  next: string | null;
}

export function readResults(after = ""): Promise<ResultsPage> {
  return api(`me/history?after=${encodeURIComponent(after)}`, { authorised: true });
}

export function Results({ results }: { results: Result[] }) {
  return (
    <ol class="results plain-list">
      {results.map((result) => (
        <li key={result.match}>
          {result.kept && isGameName(result.game) ? (
            <a class="past" href={`#/replay/${result.match}`}>
              <Summary result={result} />
              <Icon name="next" />
            </a>
          ) : (
            <div class="past">
              <Summary result={result} />
            </div>
          )}
          {result.names.length - result.bots.length > 1 && (
            <IconButton icon="people" label={t("result.add")} href={`#/friends/met/${result.match}`} />
          )}
        </li>
      ))}
    </ol>
  );
}

function Summary({ result }: { result: Result }) {
  const { names, seat, won, left } = result;
  const rank = result.ranks[seat] ?? names.length;
  const others = names
    .map((name, each) => {
      const shown = `\u2068${playerName(name)}\u2069`;
      const shared = names.indexOf(name) !== names.lastIndexOf(name);
      return shared ? t("result.namesake", { name: shown, seat: each + 1 }) : shown;
    })
    .filter((_, each) => each !== seat);
  const outcome = left
    ? t("result.left")
    : won
      ? t("result.won")
      : t("result.place", { rank, of: names.length });
  const date = new Intl.DateTimeFormat(`${language.value}-u-nu-latn`, { dateStyle: "medium" });
  return (
    <>
      <span class={won ? "placing won" : "placing"} aria-hidden="true">
        {won || left ? <Icon name={won ? "trophy" : "leave"} /> : formatNumber(rank)}
      </span>
      <span class="past-words">
        <strong>{isGameName(result.game) ? common(`game.${result.game}`) : result.game}</strong>
        <span class="small">
          {outcome} · {date.format(result.finished_at)}
        </span>
        <span class="soft small">{t("result.with", { names: formatList(others) })}</span>
      </span>
    </>
  );
}
