/** What a player can do about the other people at a table: mute, block and report them. */

import { useState } from "preact/hooks";
import { announce } from "../app/announcements";
import { token } from "../app/api";
import { Avatar, seatNames } from "../boards";
import type { Seat, State } from "../protocol";
import { muted, setMuted } from "../table/muted";
import { Button, Dialog, Failure } from "../ui";
import { useAttempt } from "../ui/attempt";
import { blocks, setBlocked, useBlocks } from "./blocks";
import { ReportPlayer } from "./ReportPlayer";
import { t } from "./text";
import { explain } from "./words";
import "./safety.css";

export function OtherPlayers({ match, state }: { match: string; state: State }) {
  const [open, setOpen] = useState(false);
  const own = token.value?.split(".")[0];
  const names = seatNames(state);
  // Someone who shares a device has no account: its owner answers for them.
  const others = state.seats.flatMap((seat, number) =>
    seat && !seat.bot && !seat.owner && seat.id !== own ? [{ seat, name: names[number] ?? "" }] : [],
  );
  if (!own || !others.length) return null;
  return (
    <>
      <Button icon="shield" onClick={() => setOpen(true)}>
        {t("others")}
      </Button>
      {open && (
        <Dialog title={t("others")} onClose={() => setOpen(false)}>
          <People match={match} others={others} />
        </Dialog>
      )}
    </>
  );
}

interface Other {
  seat: Seat;
  name: string;
}

function People({ match, others }: { match: string; others: Other[] }) {
  const off = useBlocks() === "off";
  return (
    <>
      <ul class="plain-list people">
        {others.map((other) => (
          <Person key={other.seat.id} match={match} {...other} />
        ))}
      </ul>
      <p class="soft small">{t(off ? "others.off" : "others.hint")}</p>
    </>
  );
}

function Person({ match, seat, name }: Other & { match: string }) {
  const [reporting, setReporting] = useState(false);
  const { running, failure, attempt } = useAttempt(explain);
  const silent = muted.value.includes(seat.id);
  const blocked = Array.isArray(blocks.value) && blocks.value.some(({ id }) => id === seat.id);
  const [mute, block] = [silent ? "unmute" : "mute", blocked ? "unblock" : "block"] as const;

  async function toggleBlock(): Promise<void> {
    await setBlocked(seat.id, !blocked);
    if (!blocked) announce(t("blocked"));
  }

  return (
    <li class="stack">
      <div class="person">
        <Avatar player={seat} />
        <bdi class="name">{name}</bdi>
        {(blocked || silent) && <span class="chip">{t(blocked ? "blocked" : "muted")}</span>}
      </div>
      <div class="person-actions">
        <Button label={t(`${mute}.name`, { name })} onClick={() => setMuted(seat.id, !silent)}>
          {t(mute)}
        </Button>
        {blocks.value !== "off" && (
          <>
            <Button label={t(`${block}.name`, { name })} busy={running} onClick={() => attempt(toggleBlock)}>
              {t(block)}
            </Button>
            <Button label={t("report.name", { name })} onClick={() => setReporting(true)}>
              {t("report")}
            </Button>
          </>
        )}
      </div>
      <Failure text={failure} />
      {reporting && (
        <ReportPlayer match={match} player={seat.id} name={name} onClose={() => setReporting(false)} />
      )}
    </li>
  );
}
