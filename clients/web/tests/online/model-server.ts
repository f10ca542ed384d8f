/** One player's side of docs/protocol.md: a ticket, seats, and the match that their socket follows. */

import type { ClientMessage, ErrorCode, ServerMessage, Setup, State } from "../../src/protocol";
import { view, welcome } from "./wire";

interface Match {
  status: State["status"];
  mine: boolean;
  turn: number;
  asked: boolean;
  next: string | null;
}

export class ModelServer {
  readonly matches = new Map<string, Match>([
    ["public", { status: "playing", mine: false, turn: 1, asked: false, next: null }],
  ]);
  ticket: Setup | null = null;
  followed: string | null = null;
  outbox: ServerMessage[] = [];
  /** The unfinished matches whose seat a `leave` gave up. */
  readonly forfeited: string[] = [];

  get seat(): string | null {
    return [...this.matches].find(([, { mine, status }]) => mine && status !== "finished")?.[0] ?? null;
  }

  /** The ticket lasts only if the server still thinks the old socket alive. */
  hello(keepsTicket: boolean): void {
    if (!keepsTicket) this.ticket = null;
    this.outbox = [welcome(this.seat, this.ticket)];
    this.followed = null;
    if (this.seat) this.follow(this.seat);
  }

  refuse({ ref }: ClientMessage, code: ErrorCode): void {
    this.outbox.push({ type: "error", code, message: code, ref });
  }

  serve(message: ClientMessage): void {
    const code = this.grant(message);
    if (code) this.refuse(message, code);
  }

  private grant(message: ClientMessage): ErrorCode | undefined {
    const id = this.followed ?? "";
    const match = this.matches.get(id);
    switch (message.type) {
      case "queue":
        if (this.seat) return "already_seated";
        if (match?.mine && !this.ticket) this.followed = null;
        this.ticket = { game: message.game, players: message.players, options: {} };
        this.outbox.push({ type: "queued", ...this.ticket, waiting: 1 });
        return;
      case "unqueue":
        this.ticket = null;
        if (this.seat) this.follow(this.seat);
        else this.outbox.push({ type: "unqueued" });
        return;
      case "watch":
        if (!this.matches.has(message.match ?? "")) return "not_found";
        this.follow(message.match as string);
        return;
      case "unwatch":
        this.followed = null;
        this.outbox.push({ type: "unwatched" });
        return;
      case "leave":
        return message.match === (this.followed ?? this.seat) ? this.leave() : "not_seated";
      case "rematch":
        if (!match?.mine) return "not_seated";
        if (match.status !== "finished" || match.next) return "illegal_move";
        this.change(id, { asked: true });
        return;
      case "roll":
        if (!match?.mine) return "not_seated";
        if (match.status !== "playing" || message.turn !== match.turn) return "stale_turn";
        this.change(id, { turn: match.turn + 1 });
    }
  }

  /** Whatever other people would do next: fill the queue, agree to a rematch, or finish the match. */
  moveOn(): void {
    const agreed = [...this.matches].find(([, { mine, asked, next }]) => mine && asked && !next)?.[0];
    if (this.seat) this.change(this.seat, { status: "finished" });
    else if (this.ticket) this.start();
    else if (agreed) {
      this.change(agreed, { next: `m${this.matches.size}` });
      this.start();
    }
  }

  private start(): void {
    const id = `m${this.matches.size}`;
    for (const match of this.matches.values()) match.asked &&= match.next !== null;
    this.matches.set(id, { status: "playing", mine: true, turn: 1, asked: false, next: null });
    this.ticket = null;
    this.follow(id);
  }

  private leave(): ErrorCode | undefined {
    const id = this.followed ?? this.seat;
    const match = this.matches.get(id ?? "");
    if (!id || !match) return "not_seated";
    if (id === this.seat) this.forfeited.push(id);
    match.mine = false;
    this.followed = null;
    this.outbox.push({ type: "left", match: id, reason: "left" });
  }

  private change(id: string, change: Partial<Match>): void {
    Object.assign(this.matches.get(id) as Match, change);
    if (this.followed === id) this.follow(id);
  }

  private follow(id: string): void {
    const { status, mine, turn, asked, next } = this.matches.get(id) as Match;
    const state: Partial<State> = {
      status,
      turn: status === "playing" ? { id: turn, seat: 0, action: "roll", deadline: null } : null,
      rematch: asked ? [0] : [],
      next_match: next,
    };
    this.followed = id;
    this.outbox.push({ type: "snapshot", ...view(id, state, mine ? 0 : null) });
  }
}
