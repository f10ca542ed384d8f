import { navigate } from "../app/router";
import { t } from "../app/text";
import type { GameName } from "../protocol";

const WAYS = ["play", "host", "offline"] as const;
export type Way = (typeof WAYS)[number];

/** Links between a game's three setup screens. */
export function Ways({ game, current }: { game: GameName; current: Way }) {
  return (
    <nav class="segments ways" aria-label={t("ways")}>
      {WAYS.map((way) => (
        <a
          key={way}
          class={way === current ? "segment chosen" : "segment"}
          aria-current={way === current ? "page" : undefined}
          href={`#/${way}/${game}`}
          // They are tabs of one screen, so Back leaves all three.
          onClick={(event) => {
            event.preventDefault();
            if (way !== current) navigate(`/${way}/${game}`, { replace: true });
          }}
        >
          {t(`way.${way}`)}
        </a>
      ))}
    </nav>
  );
}
