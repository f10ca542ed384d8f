import { fillWaiting, WaitingCard } from "../home/Waiting";
import { answersOn, IN_A_SET, streakOn, today } from "./daily";
import { t } from "./text";

function Reminder() {
  const day = today();
  const left = IN_A_SET - answersOn(day).length;
  const streak = streakOn(day);
  if (!left || (left === IN_A_SET && !streak)) return null;
  const detail = streak ? t("streak", { count: streak }) : t("left", { count: left });
  return <WaitingCard icon="die" title={t("title")} detail={detail} href="#/puzzles" />;
}

fillWaiting("puzzles", Reminder);
