import { defaultOptions, GAME_NAMES } from "../app/games";
import { t as common } from "../app/text";
import { MiniBoard } from "../boards/MiniBoard";
import { CodeForm } from "../home/CodeForm";
import { t as home } from "../home/text";
import type { TournamentSummary } from "../protocol";
import { Page } from "../ui";
import { Off } from "./Missing";
import { SummaryCards, useOwn, usePublic } from "./summaries";
import { t } from "./text";
import "./tournaments.css";

export default function AllTournaments() {
  const own = useOwn();
  const { open, off } = usePublic();
  if (off) return <Off />;
  return (
    <Page title={common("tournaments")}>
      <section class="card stack">
        <h2>{t("organise")}</h2>
        <p class="soft">{t("organise.text")}</p>
        <div class="even game-choices">
          {GAME_NAMES.map((game) => (
            <a key={game} class="button game-choice" href={`#/tournaments/${game}`}>
              <MiniBoard setup={{ game, players: 4, options: defaultOptions(game) }} />
              {common(`game.${game}`)}
            </a>
          ))}
        </div>
      </section>
      <section class="card stack">
        <h2>{home("have_code")}</h2>
        <CodeForm />
      </section>
      <Listed title={t("list.public")} summaries={open} />
      <Listed title={t("list.own")} summaries={own} />
    </Page>
  );
}

function Listed({ title, summaries }: { title: string; summaries: TournamentSummary[] }) {
  if (summaries.length === 0) return null;
  return (
    <section class="stack">
      <h2>{title}</h2>
      <ul class="waiting-list">
        <SummaryCards summaries={summaries} />
      </ul>
    </section>
  );
}
