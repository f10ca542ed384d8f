import { useEffect } from "preact/hooks";
import { notify } from "../app/notices";
import { usePolled } from "../app/polling";
import { address, navigate } from "../app/router";
import type { MatchRecord } from "../protocol";
import { Button, Icon } from "../ui";
import { matchPath, queuePath, screenAt } from "./screens";
import { dispatch, inLobby, leaving, seatedIn, socket, ticket } from "./session";
import { t } from "./text";

const LOBBY_POLL_MS = 3000;

/** Leads a player who is looking at something else back to their seat or their queue. */
export function Whereabouts() {
  const [match, queued, screen] = [seatedIn.value, ticket.value, screenAt(address.value)];
  if (leaving.value) {
    return socket.status.value === "open" ? null : (
      <div class="banner" role="status">
        <Icon name="offline" />
        {t(`leaving.${leaving.value}`)}
      </div>
    );
  }
  if (screen.kind === "match") return match && match !== screen.match ? <AtAnotherTable own={match} /> : null;
  // These screens speak of a seat themselves.
  if (match ? /^\/(queue|join|host|play)\//.test(address.value) : screen.kind === "queue") return null;
  const path = match ? matchPath(match) : queued && queuePath(queued);
  if (!path) return null;
  return (
    <div class="banner">
      <Icon name="die" />
      {t(match ? "banner.seated" : "banner.queued")}
      <Button kind="primary" href={`#${path}`}>
        {t("return")}
      </Button>
    </div>
  );
}

/** A table leaves no room for a banner. */
function AtAnotherTable({ own }: { own: string }) {
  useEffect(
    () => notify(t("banner.seated"), { label: t("return"), run: () => navigate(matchPath(own)) }),
    [own],
  );
  return inLobby.value ? <LobbyWatch match={own} /> : null;
}

/** The socket is following another match, and so will not hear this one begin. */
function LobbyWatch({ match }: { match: string }) {
  const playing = usePolled<MatchRecord>(`matches/${match}`, LOBBY_POLL_MS).data?.state.status === "playing";
  useEffect(() => {
    if (playing) dispatch({ type: "began", match });
  }, [playing, match]);
  return null;
}
