/**
 * The table's present: the last update that the board has finished showing. Prompt, seats, log, result and
 * announcements all read it, so none of them tells of a move before the board does.
 */

import { computed, signal } from "@preact/signals";
import type { Stage } from "../boards";
import type { GameEvent, State } from "../protocol";
import type { TableProps } from "./props";

export interface Update {
  seq: number;
  state: State;
  /** Null for a snapshot. */
  events: GameEvent[] | null;
}

export class Timeline {
  /** The last snapshot, and every update since. */
  private readonly updates = signal<Update[]>([]);
  private readonly past = signal({ seq: -1, events: [] as GameEvent[] });

  /** The updates up to the present. */
  readonly shown = computed(() => {
    const updates = this.updates.value;
    const settled = this.stage.settled.value;
    return updates.slice(
      0,
      Math.max(
        0,
        updates.findLastIndex(({ state }) => state === settled),
      ) + 1,
    );
  });
  /** The updates that the board has yet to show. */
  readonly ahead = computed(() => this.updates.value.slice(this.shown.value.length));
  /** The match's events up to the present. */
  readonly events = computed(() => {
    const past = this.past.value;
    return [
      ...past.events,
      ...this.shown.value.flatMap(({ seq, events }) => (seq > past.seq && events) || []),
    ];
  });

  constructor(
    private readonly stage: Stage,
    private readonly props: () => Pick<TableProps, "feed" | "mine" | "history">,
  ) {}

  /** Feeds the stage. Returns the way to stop. */
  start(): () => void {
    const { feed } = this.props();
    const opening = feed.view.peek();
    if (opening) this.take({ ...opening, events: null });
    const stop = feed.follow(({ seq, state }, events) => this.take({ seq, state, events }));
    return () => {
      stop();
      this.stage.finish();
    };
  }

  private take(update: Update): void {
    this.updates.value = update.events ? [...this.updates.peek(), update] : [update];
    this.stage.show(update.state, update.events, this.props().mine);
    // Without its history the log starts from here.
    if (!update.events) this.recall(update).catch(() => {});
  }

  private async recall(snapshot: Update): Promise<void> {
    this.past.value = { seq: -1, events: [] };
    const record = await this.props().history?.();
    if (!record || this.updates.peek()[0] !== snapshot) return;
    this.past.value = record;
    // A snapshot does not say what the die last showed.
    const roll = record.events.findLast((event) => event.type === "rolled");
    const die = this.stage.die.peek();
    if (roll && die.seat === null) this.stage.die.value = { ...die, seat: roll.seat, face: roll.die };
  }
}
