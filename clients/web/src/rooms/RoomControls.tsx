/** A room's controls that serve both in its lobby and at its table. */

import { useState } from "preact/hooks";
import { navigate } from "../app/router";
import { playerName } from "../i18n/names";
import { GiveUpSeat } from "../online/GiveUpSeat";
import { Invite } from "../online/Invite";
import { ask } from "../online/request";
import { matchPath } from "../online/screens";
import { feed, socket } from "../online/session";
import type { Gathering } from "../protocol";
import type { MatchView } from "../table/feed";
import { t as table } from "../table/text";
import { Button, Failure, Switch } from "../ui";
import { useAttempt } from "../ui/attempt";
import { AddPerson } from "./NameDialog";
import { mayTakeOver, powers } from "./places";
import { t } from "./text";

export function Door({ room }: { room: Gathering }) {
  return (
    <>
      <Switch
        label={t("lock")}
        hint={t("lock.hint")}
        value={room.locked}
        onChange={(locked) => socket.send({ type: "set_room", locked })}
      />
      {room.removed > 0 && (
        <Button icon="people" onClick={() => socket.send({ type: "set_room", readmit: true })}>
          {t("readmit", { count: room.removed })}
        </Button>
      )}
    </>
  );
}

/** Goes to the room's next match, which is a new lobby unless one has begun. Any seat of ours comes back. */
export function Reopen({ code, label, primary }: { code: string; label: string; primary?: boolean }) {
  const { running, failure, attempt } = useAttempt(String);

  async function reopen(): Promise<void> {
    const { match, seat } = await ask({ type: "reopen", code }, "snapshot");
    // The session takes a player to a seat by itself.
    if (seat === null) navigate(`${matchPath(match)}?code=${code}`, { replace: true });
  }

  return (
    <>
      <Failure text={failure} />
      <Button
        kind={primary ? "primary" : undefined}
        big
        icon="people"
        busy={running}
        disabled={socket.status.value !== "open"}
        onClick={() => attempt(reopen)}
      >
        {label}
      </Button>
    </>
  );
}

/** Rows for the table's menu. */
export function RoomMenu({ view, code, room }: { view: MatchView; code: string; room: Gathering }) {
  const { match, seat, state } = view;
  const [adding, setAdding] = useState<number | null>(null);
  const { host, arranges, keepsDoor } = powers(view, feed.presence.value);
  const playing = state.status === "playing";
  const bot = state.seats.findIndex((_, number) => mayTakeOver(state, number));
  const pause = state.paused ? "unpause" : "pause";
  return (
    <>
      {playing && room.host && arranges && (
        <Button icon={state.paused ? "play" : "pause"} onClick={() => socket.send({ type: pause })}>
          {table(pause)}
        </Button>
      )}
      {playing && seat !== null && bot >= 0 && (
        <Button icon="phone" onClick={() => setAdding(bot)}>
          {t("add_person")}
        </Button>
      )}
      {state.paused && seat !== null && <GiveUpSeat match={match} />}
      {playing && keepsDoor && <Door room={room} />}
      {room.host && !host && (
        <p class="soft small centre">{t("presiding", { name: playerName(room.host.name) })}</p>
      )}
      <Invite code={code} game={state.game} />
      {adding !== null && <AddPerson seat={adding} onClose={() => setAdding(null)} />}
    </>
  );
}
