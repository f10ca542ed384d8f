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
        >
          {t(`way.${way}`)}
        </a>
      ))}
    </nav>
  );
}
