import "./offline.css";
import { t as appText } from "../app/text";
import { formatList } from "../i18n";
import { Icon } from "../ui";
import { sitting } from "./saved";
import { t } from "./text";

/** The way back to the saved match, or to the next round after it. */
export function ResumeCard() {
  const saved = sitting.value;
  if (!saved) return null;
  const names = saved.seats.map(({ name }, seat) =>
    saved.score.some(Boolean) ? `\u2068${name}\u2069 (${saved.score[seat]})` : `\u2068${name}\u2069`,
  );
  return (
    <a class="resume" href="#/offline">
      <Icon name="play" />
      <span>
        <strong>
          {t(saved.ranks ? "resume.finished" : "resume", { game: appText(`game.${saved.game}`) })}
        </strong>
        <span class="soft small">
          {t("round", { round: saved.round })} · {formatList(names)}
        </span>
      </span>
      <Icon name="next" />
    </a>
  );
}
