/** Entering a tournament, and withdrawing from it. */

import { useState } from "preact/hooks";
import { me as account, change, ensureToken } from "../accounts/account";
import { playerName } from "../i18n/names";
import type { Tournament } from "../protocol";
import { Button, Failure } from "../ui";
import { useAttempt } from "../ui/attempt";
import { Confirm } from "../ui/Confirm";
import { tracker } from "./current";
import { NameField } from "./NameField";
import { t } from "./text";
import { explain } from "./words";

const hasRoundsLeft = ({ status, round, rounds, ending }: Tournament) =>
  status === "playing" && round < rounds && !ending;

export const admitsLatecomers = (tournament: Tournament) =>
  hasRoundsLeft(tournament) && tournament.latecomers !== "refuse";

export const takesEntries = (tournament: Tournament) =>
  tournament.status === "waiting" || hasRoundsLeft(tournament);

export function mayJoin(tournament: Tournament): boolean {
  const { format, me } = tournament;
  const mayReturn = format === "points" && (me?.state === "dropped" || me?.state === "withdrawn");
  return takesEntries(tournament) && (!me?.state || mayReturn);
}

export function Join({ tournament }: { tournament: Tournament }) {
  const { status, latecomers, me } = tournament;
  const [name, setName] = useState("");
  const [wanted, setWanted] = useState(false);
  const { running, failure, onSubmit } = useAttempt(explain);
  const known = playerName(account.value?.name ?? "");
  const returning = !!me?.state;
  const late = status === "playing" && !returning;
  const asks = late && !me?.organiser && latecomers === "ask";

  async function enter(): Promise<void> {
    await ensureToken();
    // Saving the translation of a made-up name would fix it in this language for everyone.
    if (name.trim() && name !== known) await change("PATCH", "", { name });
    await tracker.act("/entries");
  }

  if (late && latecomers === "refuse") return me?.organiser ? null : <p>{t("error.entries_closed")}</p>;
  if (me?.organiser && !returning && !wanted) {
    return (
      <Button kind="quiet" icon="person" onClick={() => setWanted(true)}>
        {t("play_too")}
      </Button>
    );
  }
  return (
    <form class="stack" onSubmit={onSubmit(enter)}>
      {!returning && <NameField label={t("your_name")} placeholder={known} value={name} onInput={setName} />}
      <Failure text={failure} />
      <Button kind="primary" big submit icon="trophy" busy={running}>
        {t(returning ? "rejoin" : asks ? "apply" : "join")}
      </Button>
    </form>
  );
}

export function Withdraw({ tournament: { status, me } }: { tournament: Tournament }) {
  const [asking, setAsking] = useState(false);
  if (status === "finished" || (me?.state !== "in" && me?.state !== "applying")) return null;
  return (
    <>
      <Button kind="quiet" icon="leave" onClick={() => setAsking(true)}>
        {t("withdraw")}
      </Button>
      {asking && (
        <Confirm
          title={t("withdraw.title")}
          action={t("withdraw")}
          danger
          run={() => tracker.act("/entries/me", "DELETE")}
          explain={explain}
          onClose={() => setAsking(false)}
        >
          <p>{t("withdraw.text")}</p>
        </Confirm>
      )}
    </>
  );
}
