/** One match as a client holds it: the last snapshot, with each update applied in order. */

import { signal } from "@preact/signals";
import type { GameEvent, Received, ServerMessage, State, Transport } from "../protocol";

export const SET_AUTO_REF = "set_auto";
/** More updates than the board ever trails by. */
const CHANCES_KEPT = 200;

export interface MatchView {
  match: string;
  seq: number;
  seat: number | null;
  code: string | null;
  state: State;
}

/** `events` is null after a snapshot, which does not say what led to it. */
type Follower = (view: MatchView, events: GameEvent[] | null) => void;

export class MatchFeed {
  readonly view = signal<MatchView | null>(null);
  readonly presence = signal<Omit<Received<"presence">, "type" | "match">>({ away: [], watchers: 0 });
  private readonly chances = signal<Received<"chances">[]>([]);
  private readonly followers = new Set<Follower>();

  constructor(readonly transport: Transport) {
    transport.listen((message) => this.receive(message));
  }

  /** Hears of every change, where a component reading `view` may skip some. Returns the way to stop. */
  follow(follower: Follower): () => void {
    this.followers.add(follower);
    return () => this.followers.delete(follower);
  }

  /** Each seat's chance to win as it stood after update `seq`. */
  chancesAt(seq: number): number[] | null {
    return this.chances.value.findLast((told) => told.seq <= seq)?.chances ?? null;
  }

  private receive(message: ServerMessage): void {
    const view = this.view.peek();
    if (message.type === "snapshot") {
      if (message.match !== view?.match) {
        this.presence.value = { away: [], watchers: 0 };
        this.chances.value = [];
      }
      this.show(message, null);
    }
    if (!view || !("match" in message) || message.match !== view.match) return;
    if (message.type === "presence") this.presence.value = message;
    if (message.type === "chances")
      this.chances.value = [...this.chances.peek().slice(-CHANCES_KEPT), message];
    if (message.type !== "update" || message.seq <= view.seq) return;
    if (message.seq === view.seq + 1) {
      this.show({ ...view, seq: message.seq, state: { ...view.state, ...message.patch } }, message.events);
    } else {
      this.transport.send({ type: "watch", match: view.match });
    }
  }

  private show(view: MatchView, events: GameEvent[] | null): void {
    this.view.value = view;
    for (const follower of this.followers) follower(view, events);
  }
}
