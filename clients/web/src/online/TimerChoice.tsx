import { timerName } from "../setup/words";
import { Choice } from "../ui";
import { t } from "./text";

export const TIMERS = [15, 30, 60, 120, 0];

export function TimerChoice(props: { value: number; onChange: (seconds: number) => void }) {
  return <Choice label={t("timer")} values={TIMERS} name={timerName} {...props} />;
}
