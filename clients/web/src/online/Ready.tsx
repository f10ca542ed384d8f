import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { address } from "../app/router";
import { t as common } from "../app/text";
import { browserTrouble } from "../home/support";
import { Button, Empty, Loading } from "../ui";
import { GiveUpSeat } from "./GiveUpSeat";
import { matchPath } from "./screens";
import { leaving, outage, seatedIn, socket } from "./session";
import { t } from "./text";

/** What is wrong with the link, in words; empty while it is open or being opened for the first time. */
export function linkTrouble(): string {
  const status = socket.status.value;
  if (status !== "lost" && status !== "full" && status !== "refused") return "";
  if (!globalThis.WebSocket) return browserTrouble();
  if (socket.blocked.value)
    return t("link.blocked", { path: `${location.pathname.replace(/[^/]*$/, "")}ws` });
  return `${t(`link.${status}`)} ${socket.refusal.value}`.trim();
}

export function Connecting() {
  const trouble = linkTrouble();
  if (!trouble) return <Loading text={t(outage.value ? "outage" : "link.connecting")} />;
  const title = !globalThis.WebSocket ? "unsupported" : socket.blocked.value ? "link.no_socket" : "link.down";
  return (
    <Empty icon="offline" title={t(title)} text={trouble}>
      <Button icon="repeat" onClick={() => socket.open()}>
        {common("retry")}
      </Button>
      <Button icon="phone" href="#/offline">
        {common("way.offline")}
      </Button>
    </Empty>
  );
}

/** Shows its children once the player is connected and free to take a seat. */
export function Ready({ children }: { children: ComponentChildren }) {
  useEffect(() => {
    socket.open();
    // The first turn's timer will not wait for the table to download. A failure shows when it is needed.
    import("./Match").catch(() => {});
  }, []);
  const match = seatedIn.value;
  if (socket.status.value !== "open") return <Connecting />;
  if (!match) return children;
  if (leaving.value || address.value === matchPath(match)) return <Loading />;
  return (
    <div class="already-seated">
      <Empty icon="die" title={t("error.already_seated")} text={t("one_seat")}>
        <Button kind="primary" href={`#${matchPath(match)}`}>
          {t("return")}
        </Button>
        <GiveUpSeat match={match} />
      </Empty>
    </div>
  );
}
