import { GAME_NAMES, isGameName } from "../app/games";
import type { ScreenProps } from "../app/router";
import { t as common } from "../app/text";
import { Button, Page } from "../ui";
import { LiveBoards, useLiveMatches } from "./LiveBoards";
import { t } from "./text";

function listing(game: string | null, after: string | null): string {
  return new URLSearchParams({ ...(game && { game }), ...(after && { after }) }).toString();
}

export default function Live({ query }: ScreenProps) {
  const game = isGameName(query.get("game")) ? query.get("game") : null;
  const after = query.get("after");
  const live = useLiveMatches(listing(game, after));
  const next = live.data?.next;
  return (
    <Page title={t("live")} wide>
      <nav class="segments ways" aria-label={t("games")}>
        {[null, ...GAME_NAMES].map((each) => (
          <a
            key={each}
            class={each === game ? "segment chosen" : "segment"}
            aria-current={each === game ? "page" : undefined}
            href={`#/live?${listing(each, null)}`}
          >
            {each ? common(`game.${each}`) : t("all_games")}
          </a>
        ))}
      </nav>
      <LiveBoards live={live} emptyTitle={after ? t("no_more") : undefined} />
      <div class="row centred">
        {after && (
          <Button icon="back" href={`#/live?${listing(game, null)}`}>
            {t("first_page")}
          </Button>
        )}
        {next && (
          <Button icon="next" href={`#/live?${listing(game, next)}`} onClick={() => scrollTo(0, 0)}>
            {t("next_page")}
          </Button>
        )}
      </div>
    </Page>
  );
}
