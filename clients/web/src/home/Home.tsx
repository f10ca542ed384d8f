import { reachable } from "../app/api";
import { defaultOptions, GAME_NAMES } from "../app/games";
import { site } from "../app/site";
import { Slot } from "../app/slots";
import { t as common } from "../app/text";
import { MiniBoard } from "../boards/MiniBoard";
import type { GameName, Place } from "../protocol";
import { Button, Icon, IconButton, useTitle } from "../ui";
import { CodeForm } from "./CodeForm";
import { LiveBoards, useLiveMatches } from "./LiveBoards";
import { Queues } from "./Queues";
import { t } from "./text";
import "./home.css";

const LIVE_SHOWN = 4;

/** Tokens for the pictures. */
const SCENES: Partial<Record<GameName, Place[]>> = {
  snakes: [67, 84, 46, 58],
  ludo: [
    [-1, -1, 3, 22],
    [-1, 8, 30, 53],
    [-1, -1, -1, 15],
    [-1, -1, 5, 44],
  ],
};

export default function Home() {
  useTitle("");
  return (
    <>
      <div class="hero baize">
        <h1>{t("headline")}</h1>
        <p>{t("tagline")}</p>
      </div>
      <div class="page wide home">
        <Slot name="resume" />
        <div class="pair">
          {GAME_NAMES.map((game) => (
            <GameCard key={game} game={game} />
          ))}
        </div>
        {!reachable.value && (
          <p class="failure" role="status">
            <Icon name="offline" />
            {t("unreachable")}
          </p>
        )}
        <div class="pair">
          {site.value?.public_matches !== false && <Queues />}
          <section class="card stack">
            <h2>{t("have_code")}</h2>
            <CodeForm />
          </section>
        </div>
        <Slot name="home" />
        {site.value?.live_list !== false && <LiveNow />}
      </div>
    </>
  );
}

function LiveNow() {
  const live = useLiveMatches("");
  return (
    <section class="stack">
      <div class="row spread">
        <h2 class="on-air">{t("live")}</h2>
        <Button kind="quiet" href="#/live">
          {t("see_all")}
          <Icon name="next" />
        </Button>
      </div>
      <LiveBoards live={live} limit={LIVE_SHOWN} />
    </section>
  );
}

function GameCard({ game }: { game: GameName }) {
  const name = common(`game.${game}`);
  const online = reachable.value;
  return (
    <section class="card game-card" aria-label={name}>
      <div class="game-art">
        <MiniBoard setup={{ game, players: 4, options: defaultOptions(game) }} positions={SCENES[game]} />
      </div>
      <div class="game-words">
        <h2>{name}</h2>
        <p class="soft">{t(`blurb.${game}`)}</p>
      </div>
      <IconButton icon="book" label={t("how_to_play", { game: name })} href={`#/guide/${game}`} />
      <div class="game-ways">
        <Button
          kind={online ? "primary" : undefined}
          big
          icon={online ? "globe" : "offline"}
          disabled={!online}
          href={`#/${site.value?.public_matches === false ? "host" : "play"}/${game}`}
        >
          {online ? common("way.play") : t("no_connection")}
        </Button>
        <Button
          class="whole"
          kind={online ? undefined : "primary"}
          icon="bot"
          href={`#/offline/${game}?against=computer`}
        >
          {t("against_computer")}
        </Button>
        <Button icon={online ? "people" : "offline"} disabled={!online} href={`#/host/${game}`}>
          {common("way.host")}
        </Button>
        <Button icon="phone" href={`#/offline/${game}`}>
          {common("way.offline")}
        </Button>
      </div>
    </section>
  );
}
