import "./offline.css";
import { t as appText } from "../app/text";
import { Icon } from "../ui";
import { sitting } from "./saved";
import { t } from "./text";

/** The way back to the saved match, or to the next round after it. */
export function ResumeCard() {
  const saved = sitting.value;
  if (!saved) return null;
  const scored = saved.score.some(Boolean);
  return (
    <a class="resume" href="#/offline">
      <Icon name="play" />
      <span>
        <strong>
          {t(saved.ranks ? "resume.finished" : "resume", { game: appText(`game.${saved.game}`) })}
        </strong>
        <span class="resume-seats soft small">
          {t("round", { round: saved.round })} ·
          {saved.seats.map(({ name }, seat) => (
            <bdi key={seat}>{scored ? `${name}: ${saved.score[seat]}` : name}</bdi>
          ))}
        </span>
      </span>
      <Icon name="next" />
    </a>
  );
}
