import type { Tournament } from "../protocol";
import { Icon } from "../ui";
import { Face } from "./Face";
import { t } from "./text";
import "./podium.css";
import { entrantName, figure, pointsText } from "./words";

export const PODIUM = 3;

/** The first three and the prize for best play. It is sized in ems, for a phone and a wall alike. */
export function Podium({
  tournament: { standings, best_play, best_play_pending },
}: {
  tournament: Tournament;
}) {
  return (
    <>
      <ol class="podium plain-list" aria-label={t("podium")}>
        {standings.slice(0, PODIUM).map(({ id, name, rank, points }) => (
          <li key={id} data-rank={rank}>
            <Face id={id} />
            <bdi>{entrantName(name)}</bdi>
            <p>
              <b>
                {rank === 1 && <Icon name="trophy" />}
                {rank}
              </b>
              {pointsText(points)}
            </p>
          </li>
        ))}
      </ol>
      {best_play ? (
        <p class="best-play">
          <Icon name="bulb" />
          <span>
            <b>{t("best_play", { name: entrantName(best_play.name) })}</b>
            <small>{t("best_play.text", { loss: figure(best_play.loss) })}</small>
          </span>
        </p>
      ) : (
        best_play_pending && <p class="best-play">{t("best_play.pending")}</p>
      )}
    </>
  );
}
