/** Keeps one tournament up to date: on the server's word where there is a socket, and by polling besides. */

import { signal } from "@preact/signals";
import { type ApiError, api } from "../app/api";
import type { Tournament, Transport } from "../protocol";

const POLL_MS = 2000;
/** For a hidden tab, and to make up for a lost message where a socket says when to read. */
const SLOW_POLL_MS = 60_000;
/** All entrants hear of a change together, so the larger the crowd, the longer each waits between reads. */
const GAP_MS_PER_ENTRANT = 5;

export interface Subject {
  code: string;
  /** How many rows of the standings to read. Null is all. */
  top: number | null;
}

export class Tracker {
  readonly tournament = signal<Tournament | null>(null);
  /** Why the last read failed. The tournament stays as it was last seen. */
  readonly error = signal<ApiError | null>(null);
  private subject: Subject | null = null;
  private told = false;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private dueAt = Infinity;
  private readAt = -Infinity;
  /** Counts the changes of subject or player, after which an answer to an earlier read is of no use. */
  private era = 0;
  private clockOffset = 0;

  constructor(private readonly transport: Transport) {
    transport.listen((message) => {
      if (message.type === "welcome") this.renew();
      if (message.type === "changed" && message.what === "tournaments") this.refresh();
      if (message.type !== "tournament" || message.code !== this.subject?.code) return;
      this.told = true;
      const known = this.tournament.peek();
      if (known && message.version <= known.version) return;
      this.readIn(this.readAt + (known?.entrants ?? 0) * GAP_MS_PER_ENTRANT - performance.now());
    });
  }

  /** The server's time. */
  readonly now = (): number => performance.now() + this.clockOffset;

  track(subject: Subject | null): void {
    const before = this.subject;
    if (subject?.code === before?.code && subject?.top === before?.top) return;
    this.subject = subject;
    if (subject?.code === before?.code) {
      this.restart();
      return;
    }
    this.tournament.value = null;
    this.error.value = null;
    if (!subject) this.transport.send({ type: "track", tournament: null });
    this.renew();
  }

  refresh(): void {
    this.readIn(0);
  }

  /** Calls a route under the tournament, and shows its answer. */
  async act(path: string, method = "POST", body?: unknown): Promise<void> {
    const { subject, era } = this;
    if (!subject) return;
    const query = subject.top === null ? "" : `?top=${subject.top}`;
    const route = `tournaments/${encodeURIComponent(subject.code)}${path}${query}`;
    const answer = await api<Tournament>(route, { method, body, authorised: true });
    if (era !== this.era || answer.version < (this.tournament.peek()?.version ?? 0)) return;
    this.clockOffset = answer.now - performance.now();
    this.error.value = null;
    this.tournament.value = answer;
  }

  private renew(): void {
    this.told = false;
    // A refusal that has a `ref` is not shown by the session. The read says what is wrong.
    if (this.subject) this.transport.send({ type: "track", tournament: this.subject.code, ref: "track" });
    this.restart();
  }

  private restart(): void {
    this.era++;
    clearTimeout(this.timer);
    this.dueAt = Infinity;
    this.readIn(0);
  }

  private readIn(ms: number): void {
    const at = performance.now() + Math.max(0, ms);
    if (!this.subject || at >= this.dueAt) return;
    this.dueAt = at;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.read(), ms);
  }

  private async read(): Promise<void> {
    const { era } = this;
    this.dueAt = Infinity;
    this.readAt = performance.now();
    const error = await this.act("", "GET").catch((error: ApiError) => error);
    if (era !== this.era) return;
    if (error) this.error.value = error;
    const known = this.tournament.peek();
    const settled = error ? isUnknown(error) : known?.status === "finished" && !known.best_play_pending;
    if (!settled) this.readIn((this.told && !error) || document.hidden ? SLOW_POLL_MS : POLL_MS);
  }
}

/** Whether there is no such tournament to be had, however often it is asked for. */
export const isUnknown = ({ status, code }: ApiError) =>
  status === 404 || status === 400 || code === "database_off";
