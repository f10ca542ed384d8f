import { usePolled } from "../app/polling";
import { Slot } from "../app/slots";
import { t as common } from "../app/text";
import { Page } from "../ui";
import { LookPreferences, PlayPreferences } from "./Preferences";
import { t } from "./text";

export default function Settings() {
  const server = usePolled<{ database?: boolean }>("server", 60_000).data;
  return (
    <Page title={common("settings")}>
      <section class="card stack">
        <LookPreferences />
      </section>
      <section class="card stack">
        <h2>{t("at_the_table")}</h2>
        <PlayPreferences />
      </section>
      <Slot name="settings" />
      {server?.database === false && <p class="soft centre">{t("no_database")}</p>}
      <div class="row centred">
        <a href="licenses.txt">{t("licences")}</a>
        <a href="licenses-workers.txt">MicroPython, Workbox</a>
      </div>
    </Page>
  );
}
