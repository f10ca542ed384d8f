/** All of the console that anyone but staff ever loads. */

import { Pending, useLoaded } from "../accounts/loaded";
import type { ScreenProps } from "../app/router";
import { t as common } from "../app/text";
import { textsLoaded } from "../i18n";
import { readStanding } from "../safety/standing";
import { t } from "../safety/text";
import { Button, Empty, Page } from "../ui";
import { Join } from "./Join";

async function consoleForStaff() {
  if (!(await readStanding())?.staff) return null;
  const inside = await import("./Sections");
  await textsLoaded();
  return inside;
}

let opened: Awaited<ReturnType<typeof consoleForStaff>> = null;

export default function Door(props: ScreenProps) {
  return props.params.section === "join" ? (
    <Join linkKey={props.query.get("key") ?? ""} />
  ) : (
    <Inside {...props} />
  );
}

function Inside(props: ScreenProps) {
  const loaded = useLoaded(consoleForStaff);
  // Each section is a screen of its own, and should not wait again for what the last one found out.
  if (loaded.data !== undefined) opened = loaded.data;
  if (opened) return <opened.Sections {...props} />;
  return (
    <Page title={t("console")}>
      {loaded.data === undefined ? (
        <Pending loaded={loaded} />
      ) : (
        <Empty icon="key" title={t("not_staff")} text={t("not_staff.text")}>
          <Button kind="primary" icon="home" href="#/">
            {common("home")}
          </Button>
        </Empty>
      )}
    </Page>
  );
}
