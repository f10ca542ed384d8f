import { usePolled } from "../app/polling";
import { t } from "./text";

/** Says, before a player queues, what leaving will cost. */
export function RatedNote() {
  if (!usePolled<{ database?: boolean }>("server", 60_000).data?.database) return null;
  return (
    <p class="soft small centre">
      {t("rated")} <a href="#/rankings">{t("rankings")}</a>
    </p>
  );
}
