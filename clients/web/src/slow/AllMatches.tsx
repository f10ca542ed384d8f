import { token } from "../app/api";
import { GAME_NAMES } from "../app/games";
import { t as common } from "../app/text";
import { explain } from "../online/words";
import { Button, Empty, Failure, Loading, Page } from "../ui";
import { EndedCards, MatchCards } from "./Cards";
import { useHeld } from "./held";
import { t } from "./text";

export default function AllMatches() {
  return (
    <Page title={t("all")}>
      {token.value ? <Held /> : <None />}
      <div class="row centred">
        {GAME_NAMES.map((game) => (
          <Button key={game} icon="plus" href={`#/slow/${game}`}>
            {common(`game.${game}`)}
          </Button>
        ))}
      </div>
    </Page>
  );
}

function None() {
  return <Empty icon="clock" title={t("none")} text={t("about")} />;
}

function Held() {
  const { matches, now, error } = useHeld();
  if (error?.code === "database_off") return <Empty icon="clock" title={t("off")} text={t("off.text")} />;
  if (!matches) return error ? <Failure text={explain(error)} /> : <Loading />;
  return (
    <>
      <ul class="waiting-list">
        <MatchCards matches={matches} now={now} />
        <EndedCards />
      </ul>
      {matches.length === 0 && <None />}
    </>
  );
}
