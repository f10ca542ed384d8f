/** What surrounds every screen. */

import { Button, IconButton } from "../ui";
import { GAME_NAMES } from "./games";
import mark from "./mark.svg";
import { siteName } from "./site";
import { Slot } from "./slots";
import { t } from "./text";
import "./frame.css";

export function Header() {
  return (
    <header class="masthead baize">
      <div class="masthead-row">
        <a class="wordmark" href="#/">
          <img src={mark} alt="" width={34} height={34} />
          <bdi>{siteName()}</bdi>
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
        <Button kind="quiet" icon="bulb" href="#/puzzles">
          {t("puzzles")}
        </Button>
        <Button kind="quiet" icon="trophy" href="#/tournaments">
          {t("tournaments")}
        </Button>
        <Button kind="quiet" icon="screen" href="#/tv">
          {t("tv")}
        </Button>
        <Slot name="links" />
      </nav>
      <p class="soft small">
        {t("promise")} <bdi>Dicehall {__VERSION__}</bdi>
      </p>
    </footer>
  );
}
