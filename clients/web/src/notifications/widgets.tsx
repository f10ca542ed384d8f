/** Importing this starts notifications, for a player who has an account. */

import "./listen";
import { effect } from "@preact/signals";
import { fillSlot } from "../app/slots";
import { language } from "../i18n";
import { socket } from "../online/session";
import { Button } from "../ui";
import { renew } from "./push";
import { t } from "./text";

function NotificationsLink() {
  return (
    <section class="card stack">
      <h2>{t("notifications")}</h2>
      <p class="soft">{t("about")}</p>
      <div class="row">
        <Button icon="speech" href="#/notifications">
          {t("choose")}
        </Button>
      </div>
    </section>
  );
}

fillSlot("settings", NotificationsLink);
effect(() => {
  if (language.value && socket.status.value === "open") renew().catch(console.warn);
});
