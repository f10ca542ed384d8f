import { useLayoutEffect, useState } from "preact/hooks";
import { useBusy } from "../app/activity";
import { navigate, type ScreenProps } from "../app/router";
import { t as common } from "../app/text";
import type { GameName, Setup } from "../protocol";
import { plainSetup, setupQuery, withQuery } from "../setup";
import { playersText, ruleTags } from "../setup/words";
import { Button, Empty, Icon, Page } from "../ui";
import { BotFill } from "./BotFill";
import { Ready } from "./Ready";
import { explain, seatedIn, socket, ticket } from "./session";
import { t } from "./text";
import "./online.css";

const QUEUE_REF = "queue";

/** The URL holds the setup, so a reload or a lost link queues again; leaving the screen gives the ticket up. */
export default function Queue({ params, query }: ScreenProps) {
  const setup = withQuery(plainSetup(params.game as GameName), query, false);
  useBusy(true);
  return (
    <Page title={common(`game.${setup.game}`)} back={`#/play/${setup.game}`}>
      <Ready>
        <Waiting key={setupQuery(setup)} setup={setup} />
      </Ready>
    </Page>
  );
}

function Waiting({ setup }: { setup: Setup }) {
  const [failure, setFailure] = useState("");
  const back = () => navigate(`/play/${setup.game}`, { replace: true });

  useLayoutEffect(() => {
    const held = ticket.peek();
    let queued = held?.game === setup.game && setupQuery(held) === setupQuery(setup);
    if (!queued) socket.send({ type: "queue", ...setup, ref: QUEUE_REF });
    const stop = socket.listen((message) => {
      if (message.type === "queued") queued = true;
      if (message.type === "unqueued" && queued) back();
      if (message.type === "error" && message.ref === QUEUE_REF) setFailure(explain(message));
    });
    return () => {
      stop();
      if (!seatedIn.peek() && (ticket.peek() || !queued)) socket.send({ type: "unqueue" });
    };
  }, []);

  if (failure) {
    return (
      <Empty icon="alert" title={t("not_queued")} text={failure}>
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
        <BotFill game={shown.game} />
      </section>
    </>
  );
}
