import { useEffect } from "preact/hooks";
import { notify } from "../app/notices";
import { LocalTable } from "../offline/LocalMatch";
import { Icon } from "../ui";
import { seatedIn, socket, ticket } from "./session";
import { t } from "./text";

/** A match on this device, on the queue's own address, so that the ticket stands. */
export function QueuePractice({ onLeave }: { onLeave: () => void }) {
  useEffect(() => {
    socket.open();
    return () => void (seatedIn.peek() && notify(t("queue.found")));
  }, []);
  const held = socket.status.value === "open" ? ticket.value : null;
  const count = held && { here: Math.min(held.waiting, held.players), players: held.players };
  const standing = (
    <span class="watchers queue-standing" role="status">
      <Icon name={count ? "people" : "offline"} />
      <span aria-hidden="true" dir="ltr">
        {count && `${count.here}/${count.players}`}
      </span>
      <span class="sr-only">
        {count ? `${t("banner.queued")} ${t("queue_count", count)}` : t("link.connecting")}
      </span>
    </span>
  );
  return <LocalTable within={{ tools: standing, onLeave }} />;
}
