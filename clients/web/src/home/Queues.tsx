import { reachable } from "../app/api";
import { isGameName } from "../app/games";
import { usePolled } from "../app/polling";
import { t as common } from "../app/text";
import type { QueueInfo } from "../protocol";
import { setupQuery } from "../setup/choices";
import { ruleTags } from "../setup/words";
import { t } from "./text";

const SHOWN = 5;

/** Where people are waiting, the nearly full tables first, so that strangers find each other. */
export function Queues() {
  const { data, error } = usePolled<{ queues: QueueInfo[] }>("queues", 4000);
  const queues = (error || !data ? [] : data.queues)
    .filter((queue) => queue.waiting > 0 && isGameName(queue.game))
    .sort((a, b) => a.players - a.waiting - (b.players - b.waiting))
    .slice(0, SHOWN);
  const nothing = !reachable.value
    ? t("no_connection")
    : data || error
      ? t("nobody_waiting")
      : common("loading");
  return (
    <section class="card stack">
      <h2>{t("waiting")}</h2>
      {queues.length === 0 ? (
        <p class="soft">{nothing}</p>
      ) : (
        <ul class="queues plain-list">
          {queues.map((queue) => {
            const href = `#/queue/${queue.game}?${setupQuery(queue)}`;
            const here = Math.min(queue.waiting, queue.players);
            return (
              <li key={href}>
                <a href={href}>
                  <span class="pips" aria-hidden="true">
                    {Array.from({ length: queue.players }, (_, seat) => (
                      <i key={seat} class={seat < here ? "taken" : ""} />
                    ))}
                  </span>
                  <span>
                    <b>{common(`game.${queue.game}`)}</b>
                    <span class="soft small">
                      {[t("seats_taken", { here, players: queue.players }), ...ruleTags(queue)].join(" · ")}
                    </span>
                  </span>
                  <span class="button primary">{t("join")}</span>
                </a>
              </li>
            );
          })}
        </ul>
      )}
    </section>
  );
}
