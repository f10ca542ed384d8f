import { Page } from "../ui";
import { SkillCard } from "./SkillCard";
import { t } from "./text";

/** The profile's card on a screen of its own, which needs no account and no server. */
export default function SkillScreen() {
  return (
    <Page title={t("skill")}>
      <SkillCard deviceFirst />
    </Page>
  );
}
