import { useEffect, useState } from "preact/hooks";
import { api } from "../app/api";
import type { GameEvent, MatchRecord } from "../protocol";
import type { MatchFeed, MatchView } from "../table/feed";
import { MoveLog } from "../table/MoveLog";
import { Button, Dialog } from "../ui";
import { t } from "./text";
import { lastVisit, noteVisit, unseen } from "./visits";
import { headlines } from "./words";
import "./slow.css";

const MOST_LINES = 40;

/** Tells a player what they missed, whenever a snapshot brings them to the table, and notes what they have seen. */
export function SinceLastVisit({ feed, view }: { feed: MatchFeed; view: MatchView }) {
  const [missed, setMissed] = useState<GameEvent[]>([]);
  const { match, seat, state } = view;

  useEffect(() => {
    const player = state.seats[seat ?? -1]?.id;
    if (!player) return;
    let record: MatchRecord | null = null;
    let updates: { seq: number; events: GameEvent[] }[] = [];

    function note(): void {
      if (!record) return;
      const { seq } = record;
      const later = updates.flatMap((update) => (update.seq > seq ? update.events : []));
      const stage = feed.view.peek()?.state.status === "playing" ? "held" : "told";
      noteVisit({
        match,
        player: player as string,
        game: state.game,
        seen: record.events.length + later.length,
        stage,
      });
    }

    async function arrive(): Promise<void> {
      record = null;
      updates = [];
      const since = updates;
      const found = await api<MatchRecord>(`matches/${match}`);
      if (since !== updates) return;
      record = found;
      // What has been played before their eyes since the snapshot is no news.
      const shown = updates.flatMap((update) => (update.seq <= found.seq ? update.events : [])).length;
      const news = unseen(found.events.slice(0, found.events.length - shown), lastVisit(match)?.seen ?? 0);
      // The result tells of a finished match.
      if (news.length > 0 && found.state.status === "playing") setMissed(news);
      note();
    }

    arrive().catch(console.warn);
    const stop = feed.follow(({ match: other, seq }, events) => {
      if (other !== match) return;
      if (!events) return void arrive().catch(console.warn);
      updates.push({ seq, events });
      note();
    });
    return () => {
      stop();
      updates = [];
    };
  }, [match, seat]);

  if (missed.length === 0 || seat === null || state.status !== "playing") return null;
  const close = () => setMissed([]);
  const waitedFor = state.turn?.seat === seat && state.turn.deadline !== null;
  return (
    <Dialog title={t("since")} onClose={close}>
      {headlines(missed, seat).map((line) => (
        <p key={line} class="slow-headline">
          {line}
        </p>
      ))}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <section class="slow-missed" tabIndex={0} aria-label={t("since.log")}>
        <MoveLog state={state} events={missed} limit={MOST_LINES} />
      </section>
      <Button kind="primary" big onClick={close}>
        {t(waitedFor ? "since.play" : "since.look")}
      </Button>
    </Dialog>
  );
}
