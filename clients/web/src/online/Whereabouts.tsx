import { address } from "../app/router";
import { setupQuery } from "../setup/choices";
import { Button, Icon } from "../ui";
import { matchPath, seatedIn, ticket } from "./session";
import { t } from "./text";

/** Leads a player who is looking at something else back to their seat or their queue. */
export function Whereabouts() {
  const [match, queued] = [seatedIn.value, ticket.value];
  const path = match ? matchPath(match) : queued && `/queue/${queued.game}?${setupQuery(queued)}`;
  if (!path || /^\/(match|queue|join|host|play)\//.test(address.value)) return null;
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
