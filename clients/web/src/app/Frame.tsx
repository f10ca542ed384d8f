/** What surrounds every screen. */

import { useEffect, useRef } from "preact/hooks";
import { Button, IconButton } from "../ui";
import { GAME_NAMES } from "./games";
import mark from "./mark.svg";
import { dismiss, notices, notify } from "./notices";
import { Slot } from "./slots";
import { storageTrouble } from "./storage";
import { t } from "./text";
import "./frame.css";

export function Header() {
  return (
    <header class="masthead baize">
      <div class="masthead-row">
        <a class="wordmark" href="#/">
          <img src={mark} alt="" width={34} height={34} />
          Dicehall
        </a>
        <Slot name="header" />
        <IconButton icon="settings" label={t("settings")} href="#/settings" />
      </div>
    </header>
  );
}

export function Footer() {
  return (
    <footer class="footer">
      <nav class="row centred" aria-label={t("more")}>
        {GAME_NAMES.map((game) => (
          <Button key={game} kind="quiet" icon="book" href={`#/guide/${game}`}>
            {t(`game.${game}`)}
          </Button>
        ))}
        <Slot name="links" />
      </nav>
      <p class="soft small">
        {t("promise")} <bdi>Dicehall {__VERSION__}</bdi>
      </p>
    </footer>
  );
}

export function Notices() {
  const tray = useRef<HTMLDivElement>(null);
  const trouble = storageTrouble.value;
  useEffect(() => {
    if (trouble) notify(t(`storage.${trouble}`), { label: t("ok"), run: () => {} });
  }, [trouble]);

  // An open dialog covers everything but a popover that was opened after it.
  useEffect(() => {
    const element = tray.current;
    if (!element?.showPopover) return;
    element.removeAttribute("popover");
    if (notices.value.length && document.querySelector("dialog[open]")) {
      element.popover = "manual";
      element.showPopover();
    }
  }, [notices.value]);

  return (
    <div ref={tray} class="notices" role="status">
      {notices.value.map((notice) => (
        <div key={notice.text} class="notice">
          <p>{notice.text}</p>
          {notice.action && (
            <Button
              kind="primary"
              onClick={() => {
                dismiss(notice);
                notice.action?.run();
              }}
            >
              {notice.action.label}
            </Button>
          )}
          <IconButton icon="close" label={t("close")} onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
