import { navigate } from "../app/router";
import { site } from "../app/site";
import { t } from "../app/text";
import type { GameName } from "../protocol";
import { t as setupText } from "./text";

const WAYS = ["play", "host", "slow", "offline"] as const;
export type Way = (typeof WAYS)[number];

/** Links between a game's setup screens. */
export function Ways({ game, current }: { game: GameName; current: Way }) {
  return (
    <nav class="segments ways" aria-label={t("ways")}>
      {WAYS.filter((way) => way !== "play" || site.value?.public_matches !== false).map((way) => (
        <a
          key={way}
          class={way === current ? "segment chosen" : "segment"}
          aria-current={way === current ? "page" : undefined}
          href={`#/${way}/${game}`}
          // They are tabs of one screen, so Back leaves them all.
          onClick={(event) => {
            event.preventDefault();
            if (way !== current) navigate(`/${way}/${game}`, { replace: true });
          }}
        >
          {way === "slow" ? setupText("way.slow") : t(`way.${way}`)}
        </a>
      ))}
    </nav>
  );
}
