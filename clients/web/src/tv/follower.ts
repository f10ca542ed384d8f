/** Keeps a feed on a room's newest match: through rounds, lobbies, lost links and a server's restarts. */

import { signal } from "@preact/signals";
import type { Received, Transport } from "../protocol";
import { MatchFeed, type MatchView } from "../table/feed";

/** The last move and the result stay this long, however soon the next round opens. */
const RESULT_MS = 7000;
/** A room that is put away between rounds tells nobody when it opens again, so it is asked. */
const ASK_AGAIN_MS = 10_000;

export class Follower {
  readonly feed: MatchFeed;
  /** Why the server will not show the room, while it will not. */
  readonly refusal = signal<Received<"error"> | null>(null);
  private timer: ReturnType<typeof setTimeout> | undefined;
  private bound: string | null = null;

  constructor(
    private readonly transport: Transport,
    private readonly code: string,
  ) {
    this.feed = new MatchFeed(transport);
    this.feed.follow((view) => this.see(view));
    transport.listen((message) => {
      if (message.type === "welcome") this.watchIn(0);
      if (message.type === "error") this.refusal.value = message;
      if (message.type === "error" || message.type === "left") this.watchIn(ASK_AGAIN_MS);
    });
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  private see({ state: { status, next_match } }: MatchView): void {
    this.refusal.value = null;
    if (status === "waiting" || status === "playing") this.stop();
    else if (!next_match) this.watchIn(ASK_AGAIN_MS);
    else if (next_match !== this.bound) this.watchIn(status === "finished" ? RESULT_MS : 0, next_match);
  }

  private watchIn(ms: number, match: string | null = null): void {
    this.stop();
    this.bound = match;
    this.timer = setTimeout(() => {
      // Until a snapshot says otherwise, the request may have been lost.
      this.watchIn(ASK_AGAIN_MS);
      this.transport.send({ type: "watch", ...(match ? { match } : { code: this.code }) });
    }, ms);
  }
}
