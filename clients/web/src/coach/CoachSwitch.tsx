import { storedChoice } from "../app/storage";
import { Switch } from "../ui";
import { t } from "./text";

/** Whether new offline matches get a coach. */
export const wantsCoach = storedChoice("offline.coach", [true, false], false);

export function CoachSwitch() {
  return (
    <Switch
      label={t("coach")}
      hint={t("coach.hint")}
      value={wantsCoach.value}
      onChange={(wanted) => {
        wantsCoach.value = wanted;
      }}
    />
  );
}
