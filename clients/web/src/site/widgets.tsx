/** The site's banners and links. They load only on a site that has some. */

import { computed } from "@preact/signals";
import { token } from "../app/api";
import { notify } from "../app/notices";
import { address } from "../app/router";
import { site } from "../app/site";
import { fillSlot } from "../app/slots";
import { stored } from "../app/storage";
import { textsLoaded } from "../i18n";
import { formatMoment } from "../safety/words";
import { Button, Icon, IconButton } from "../ui";
import { CodeForm } from "./CodeForm";
import { pageTitle, t } from "./text";
import "./site.css";

const dismissed = stored("announcement", 1, "", (value) => typeof value === "string");

function maintenanceText(): string {
  const notice = site.value?.maintenance;
  if (!notice) return "";
  return notice.ends ? t("paused.until", { time: formatMoment(notice.ends) }) : t("paused");
}

function Banners() {
  const { announcement, maintenance, invite_only } = site.value ?? {};
  const key = announcement ? `${announcement.starts} ${announcement.text}` : "";
  return (
    <>
      {maintenance && (
        <div class="banner site-notice" role="status">
          <Icon name="clock" />
          <p>
            {maintenanceText()} <bdi>{maintenance.text}</bdi>
          </p>
        </div>
      )}
      {announcement && dismissed.value !== key && (
        <div class="banner site-notice" role="status">
          <Icon name="speech" />
          <p dir="auto">{announcement.text}</p>
          <IconButton icon="close" label={t("dismiss")} onClick={() => dismiss(key)} />
        </div>
      )}
      {invite_only &&
        !token.value &&
        !/^\/(invitation|offline|recover|sign-in|site|guide)/.test(address.value) && (
          <section class="page site-gate" aria-label={t("invitation")}>
            <CodeForm />
          </section>
        )}
    </>
  );
}

function dismiss(key: string): void {
  dismissed.value = key;
}

function Links() {
  const { pages = [], contact } = site.value ?? {};
  return (
    <>
      {pages.map((name) => (
        <Button key={name} kind="quiet" icon={name === "privacy" ? "shield" : "list"} href={`#/site/${name}`}>
          {pageTitle(name)}
        </Button>
      ))}
      {contact && (
        <Button kind="quiet" icon="speech" href={contact.includes("://") ? contact : `mailto:${contact}`}>
          {t("contact")}
        </Button>
      )}
    </>
  );
}

textsLoaded().then(() => {
  fillSlot("banner", Banners);
  fillSlot("links", Links);
  // A table leaves no room for a banner.
  for (const line of [computed(maintenanceText), computed(() => site.value?.announcement?.text)]) {
    line.subscribe((text) => text && document.querySelector(".table") && notify(text));
  }
});
