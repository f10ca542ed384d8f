import { gameInfo } from "../app/games";
import { formatList, language } from "../i18n";
import type { GameName } from "../protocol";
import { t as skill } from "../skill/text";
import { Button, Icon } from "../ui";
import { COMPUTER, PEOPLE, replays, type SavedMatch, tallies } from "./saved";
import { t } from "./text";
import { opponentName } from "./words";

function winners({ seats, ranks }: SavedMatch): string {
  return formatList(seats.filter((_, seat) => ranks?.[seat] === 1).map(({ name }) => name));
}

/** What has been played and won on this device, and the matches that can still be replayed. */
export function Records({ game }: { game: GameName }) {
  const rows = [...gameInfo(game).levels, COMPUTER, PEOPLE].flatMap((against) =>
    tallies.value.filter((tally) => tally.game === game && tally.against === against),
  );
  const matches = replays.value.filter((saved) => saved.game === game);
  if (!rows.length && !matches.length) return null;
  const dates = new Intl.DateTimeFormat(`${language.value}-u-nu-latn`, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return (
    <section class="records">
      <h2>{t("records")}</h2>
      {rows.length > 0 && (
        <table>
          <thead class="soft small">
            <tr>
              <th scope="col">{t("records.against")}</th>
              <th scope="col">{t("records.played")}</th>
              <th scope="col">{t("records.won")}</th>
            </tr>
          </thead>
          <tbody>
            {rows.map(({ against, played, won }) => (
              <tr key={against}>
                <th scope="row">{opponentName(against)}</th>
                <td>{played}</td>
                <td>{against === PEOPLE ? "–" : won}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {game === "ludo" && (
        <Button icon="chart" href="#/skill">
          {skill("skill.ludo")}
        </Button>
      )}
      {matches.length > 0 && (
        <details class="house-rules">
          <summary>
            <span class="field-label">{t("replays")}</span>
            <span class="chip">{matches.length}</span>
            <Icon name="next" />
          </summary>
          <ul class="plain-list">
            {matches.map((saved) => (
              <li key={saved.match}>
                <a href={`#/replay/${saved.match}`}>{t("replays.won", { names: winners(saved) })}</a>
                <span class="soft small">{dates.format(saved.at)}</span>
              </li>
            ))}
          </ul>
        </details>
      )}
    </section>
  );
}
