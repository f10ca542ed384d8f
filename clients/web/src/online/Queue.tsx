import { useBusy } from "../app/activity";
import { navigate, type ScreenProps } from "../app/router";
import { t as common } from "../app/text";
import type { GameName, Setup } from "../protocol";
import { plainSetup, withQuery } from "../setup";
import { playersText, ruleTags } from "../setup/words";
import { Button, Empty, Icon, Page } from "../ui";
import { BotFill } from "./BotFill";
import { Ready } from "./Ready";
import { pathTo } from "./screens";
import { queueRefusal, ticket } from "./session";
import { t } from "./text";
import { explain } from "./words";
import "./online.css";

/** The session queues for as long as this address is open, so the screen only shows how that goes. */
export default function Queue({ params, query }: ScreenProps) {
  const setup = withQuery(plainSetup(params.game as GameName), query, false);
  useBusy(true);
  return (
    <Page title={common(`game.${setup.game}`)} back={`#/play/${setup.game}`}>
      <Ready>
        <Waiting setup={setup} />
      </Ready>
    </Page>
  );
}

function Waiting({ setup }: { setup: Setup }) {
  const back = () => navigate(pathTo({ kind: "setup", setup }), { replace: true });
  if (queueRefusal.value) {
    return (
      <Empty icon="alert" title={t("not_queued")} text={explain(queueRefusal.value)}>
        <Button onClick={back}>{common("back")}</Button>
      </Empty>
    );
  }
  // Another tab may have changed the ticket.
  const shown = ticket.value ?? { ...setup, waiting: 1 };
  const here = Math.min(shown.waiting, shown.players);
  return (
    <>
      <section class="queue baize">
        <div class="queue-seats" aria-hidden="true">
          {Array.from({ length: shown.players }, (_, seat) => (
            <span key={seat} class={seat < here ? "taken" : ""}>
              <Icon name="person" />
            </span>
          ))}
        </div>
        <h2>{t("looking")}</h2>
        <p role="status">{ticket.value ? t("queue_count", { here, players: shown.players }) : "…"}</p>
        <p class="row centred">
          {[common(`game.${shown.game}`), playersText(shown.players), ...ruleTags(shown)].map((tag) => (
            <span key={tag} class="chip">
              {tag}
            </span>
          ))}
        </p>
        <Button icon="close" onClick={back}>
          {common("cancel")}
        </Button>
      </section>
      <section class="card stack">
        <h2>{t("no_waiting")}</h2>
        <BotFill game={shown.game} queued />
      </section>
    </>
  );
}
