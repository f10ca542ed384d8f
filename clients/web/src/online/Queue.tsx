import { useBusy } from "../app/activity";
import { usePolled } from "../app/polling";
import { navigate, replaceQuery, type ScreenProps } from "../app/router";
import { t as common } from "../app/text";
import type { GameName, Setup } from "../protocol";
import { plainSetup, setupQuery, withQuery } from "../setup";
import { playersText, ruleTags } from "../setup/words";
import { Button, Empty, Icon, Page } from "../ui";
import { QueueMeanwhile } from "./QueueMeanwhile";
import { QueuePractice } from "./QueuePractice";
import { Ready } from "./Ready";
import { pathTo } from "./screens";
import { queueRefusal, ticket } from "./session";
import { t } from "./text";
import { explain } from "./words";
import "./online.css";

const ONLINE_POLL_MS = 5000;

/** The session queues for as long as this address is open, so the screen only shows how that goes. */
export default function Queue({ params, query }: ScreenProps) {
  const setup = withQuery(plainSetup(params.game as GameName), query, false);
  const practise = (on: boolean) =>
    replaceQuery(`/queue/${setup.game}`, setupQuery(setup) + (on ? "&meanwhile=play" : ""));
  if (query.has("meanwhile") && !queueRefusal.value) return <QueuePractice onLeave={() => practise(false)} />;
  return (
    <Page title={common(`game.${setup.game}`)} back={`#/play/${setup.game}`}>
      <Ready>
        <Waiting setup={setup} onPlay={() => practise(true)} />
      </Ready>
    </Page>
  );
}

function Waiting({ setup, onPlay }: { setup: Setup; onPlay: () => void }) {
  const online = usePolled<{ online: number }>("online", ONLINE_POLL_MS).data?.online;
  useBusy(true);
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
        <p class="small">
          {online === undefined ? "…" : online > 1 ? t("queue.online", { count: online }) : t("queue.alone")}
        </p>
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
      <QueueMeanwhile setup={shown} onPlay={onPlay} />
    </>
  );
}
