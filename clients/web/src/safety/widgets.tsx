/** Keeps a known player's standing fresh, and tells them of whatever in it affects them. */

import { computed, effect } from "@preact/signals";
import { me, refreshQuietly } from "../accounts/account";
import { hidden } from "../app/document";
import { notify } from "../app/notices";
import { address, navigate } from "../app/router";
import { fillSlot, whenShown } from "../app/slots";
import { stored } from "../app/storage";
import { t as common } from "../app/text";
import { formatNumber, textsLoaded } from "../i18n";
import { playerName } from "../i18n/names";
import { hear } from "../online/request";
import { feed, socket } from "../online/session";
import { Button, Icon } from "../ui";
import { readStanding, refreshStanding, standing } from "./standing";
import { t } from "./text";
import { waitText } from "./words";
import "./safety.css";

const LIFT_POLL_MS = 5000;
const FREE_WALKOUTS = 2;

const ownName = computed(() => me.value?.name);
const suspended = computed(() => Boolean(standing.value?.suspension));
const toldOfRename = stored<number>("renamed", 1, 0, Number.isFinite);

function SuspendedBanner() {
  if (!suspended.value || address.value === "/suspended") return null;
  return (
    <div class="banner">
      <Icon name="alert" />
      {t("suspended")}
      <Button kind="primary" href="#/suspended">
        {t("suspended.why")}
      </Button>
    </div>
  );
}

/** What a player should know before meeting strangers. */
function BeforePlay() {
  const now = standing.value;
  const queueing = address.value.startsWith("/play/");
  if (!now || !queueing) return null;
  const notes = [
    now.name_fault && t("name_hidden", { name: playerName(now.public_name) }),
    now.queue_after ? waitText(now.queue_after) : now.walkouts >= FREE_WALKOUTS && t("walkouts.warning"),
  ];
  return (
    <>
      {notes.map(
        (note) =>
          note && (
            <p key={note} class="safety-note small">
              <Icon name="shield" />
              {note}
            </p>
          ),
      )}
    </>
  );
}

function ConsoleLink() {
  const now = standing.value;
  return now?.staff ? (
    <Button kind="quiet" icon="shield" href="#/console">
      {t("console")}
      {now.open_reports > 0 && <span class="count">{formatNumber(now.open_reports)}</span>}
    </Button>
  ) : null;
}

function followSuspension(): void {
  // Another process may end the seat first, and the player is then on their way home already.
  hear("error", async ({ code }) => {
    if (code !== "suspended" || address.peek().startsWith("/offline")) return;
    await readStanding().catch(() => {});
    navigate("/suspended", { replace: true });
  });
  effect(() => {
    if (!suspended.value) return;
    const timer = setInterval(() => hidden.peek() || refreshStanding(), LIFT_POLL_MS);
    return () => {
      clearInterval(timer);
      socket.open();
    };
  });
  effect(() => {
    if (suspended.value && /^\/(match|queue|join)\//.test(address.value))
      navigate("/suspended", { replace: true });
  });
}

function followName(): void {
  let before: string | null | undefined;
  standing.subscribe((now) => {
    if (!now) return;
    const name = playerName(now.public_name);
    if (now.renamed_at && now.renamed_at > toldOfRename.peek()) {
      toldOfRename.value = now.renamed_at;
      refreshQuietly();
      notify(t("renamed", { name }), { label: common("ok"), run: () => {} });
    } else if (now.name_fault && before === null) {
      notify(t("name_hidden", { name }));
    }
    before = now.name_fault;
  });
}

function followClock(): void {
  let told = "";
  feed.follow(({ match, seat, state: { turn } }) => {
    if (!turn?.seconds || turn.seat !== seat || told === `${match} ${turn.seconds}`) return;
    told = `${match} ${turn.seconds}`;
    notify(t("short_clock", { seconds: formatNumber(turn.seconds) }));
  });
}

textsLoaded().then(() => {
  const choosing = computed(() => address.value.startsWith("/play/"));
  for (const cause of [ownName, choosing]) cause.subscribe(refreshStanding);
  hidden.subscribe((away) => away || refreshStanding());
  socket.status.subscribe((status) => (status === "open" || status === "refused") && refreshStanding());
  followSuspension();
  followName();
  followClock();
  fillSlot("banner", SuspendedBanner);
  fillSlot("identity", BeforePlay);
  fillSlot("links", ConsoleLink);
  fillSlot(
    "settings",
    whenShown(() => import("./BlockList")),
  );
});
