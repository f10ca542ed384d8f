/** The WebSocket: says hello, notices a dead link, comes back by itself, and keeps the server's time. */

import { effect, signal } from "@preact/signals";
import { busy } from "../app/activity";
import { api, token as playerToken, reachable } from "../app/api";
import { type ClientMessage, PROTOCOL, type ServerMessage, type Transport } from "../protocol";

/** `lost` and `full` retry by themselves; `refused` waits to be opened again. */
export type LinkStatus = "idle" | "connecting" | "open" | "lost" | "full" | "refused";

const AT_CAPACITY = 1013;
const FINAL_CLOSES = [1003, 1008, 1009, 4000];
/** Longer with each failure, so that a slow link gets through in the end. */
const HELLO_MS = [4000, 4000, 8000];
const LONGEST_HELLO_MS = 15_000;
const PONG_MS = 3000;
/** Well under the 60 s after which proxies drop an idle socket. */
const QUIET_MS = 20_000;
/** A frozen server sends no close, and a player should be elsewhere before their turn runs out. */
const QUIET_AT_TABLE_MS = 5000;
/** Time for the server to serve what was sent on a link, before it is closed. */
const PARTING_MS = 2000;
const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 8000;

const dial = (path: string) => new WebSocket(new URL(path, location.href).href.replace(/^http/, "ws"));

function hangUp(link: WebSocket | null, afterMs = 0): void {
  if (!link) return;
  Object.assign(link, { onopen: null, onmessage: null, onclose: null });
  if (afterMs) setTimeout(() => link.close(), afterMs);
  else link.close();
}

export class Socket implements Transport {
  readonly status = signal<LinkStatus>("idle");
  /** The server's reason for turning this page away, while it does. */
  readonly refusal = signal("");
  /** The API answers but the socket never opens, as behind a proxy that passes no upgrade. */
  readonly blocked = signal(false);
  private apiAnswers = false;
  private opened = false;
  private readonly listeners = new Set<(message: ServerMessage) => void>();
  private link: WebSocket | null = null;
  /** A link that the proxy may take to the rest of the table. It takes over once it is welcomed. */
  private next: WebSocket | null = null;
  private steering = false;
  private steeredTo: string | null = null;
  private greetedWith: string | null = null;
  /** Whatever is due next: a retry, a ping, or giving up on an answer. */
  private timer: ReturnType<typeof setTimeout> | undefined;
  private probing = false;
  private failures = 0;
  private clockOffset = Date.now() - performance.now();
  private readonly life = new AbortController();

  /** `token` is whom it speaks for. */
  constructor(
    private readonly onSignedOut: () => void,
    private readonly token = playerToken,
  ) {
    const { signal } = this.life;
    // A phone may kill a background socket without closing it.
    document.addEventListener("visibilitychange", () => document.hidden || this.probe(), { signal });
    addEventListener("online", () => this.probe(), { signal });
    addEventListener("offline", () => this.probe(), { signal });
    signal.onabort = effect(() => {
      if (token.value !== this.greetedWith && this.link) this.connect();
    });
  }

  /** Hangs up for good. */
  close(): void {
    this.life.abort();
    this.drop();
  }

  /** The server's time. It runs on the monotonic clock, so the device's date does not matter. */
  readonly now = (): number => performance.now() + this.clockOffset;

  /** Connects now, unless connected or about to be. */
  open(): void {
    if (!this.link) this.connect();
  }

  /** A message sent while the link is down is dropped: the snapshot after `welcome` says where things stand. */
  send(message: ClientMessage): void {
    if (this.status.peek() === "open") this.write(message);
  }

  listen(listener: (message: ServerMessage) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Finds out soon whether the link is alive. */
  probe(): void {
    const status = this.status.peek();
    if (status === "lost" || status === "full") this.open();
    if (status !== "open" || this.probing) return;
    this.probing = true;
    this.write({ type: "ping" });
    this.after(PONG_MS, () => this.retry("lost"));
  }

  /** Moves to the process that serves the rest of a table, if the server asks for that and it answers. */
  steer(table: string): void {
    if (!this.steering || table === this.steeredTo || this.status.peek() !== "open") return;
    hangUp(this.next);
    const next = dial(`ws?table=${table}`);
    [this.next, this.steeredTo] = [next, table];
    next.onopen = () => next.send(JSON.stringify(this.hello()));
    next.onmessage = (event) => {
      const message: ServerMessage = JSON.parse(event.data);
      this.next = null;
      if (message.type !== "welcome") return hangUp(next);
      hangUp(this.link, PARTING_MS);
      this.adopt(next);
      // To the rest of the page, this is a reconnection that takes no time.
      this.status.value = "connecting";
      this.receive(message);
    };
  }

  private hello(): ClientMessage {
    return { type: "hello", protocol: PROTOCOL, token: this.token.peek() ?? undefined };
  }

  private write(message: ClientMessage): void {
    // Its answer will come on this link, so a move that is under way is called off.
    if (this.next && message.type !== "ping") this.unsteer();
    if (this.link?.readyState === WebSocket.OPEN) this.link.send(JSON.stringify(message));
  }

  private connect(): void {
    this.drop();
    if (!globalThis.WebSocket) {
      this.giveUp("");
      return;
    }
    this.opened = false;
    if (this.failures === 0) this.status.value = "connecting";
    const link = dial("ws");
    this.adopt(link);
    this.greetedWith = this.token.peek();
    link.onopen = () => {
      this.opened = true;
      this.blocked.value = false;
      this.write(this.hello());
    };
    this.after(HELLO_MS[this.failures] ?? LONGEST_HELLO_MS, () => this.retry("lost"));
  }

  private adopt(link: WebSocket): void {
    this.link = link;
    link.onmessage = (event) => this.receive(JSON.parse(event.data));
    link.onclose = ({ code, reason }) => {
      if (FINAL_CLOSES.includes(code)) this.giveUp(reason);
      else this.retry(code === AT_CAPACITY ? "full" : "lost");
    };
  }

  private receive(message: ServerMessage): void {
    if (message.type === "error" && this.status.peek() !== "open") {
      this.helloRefused(message.code, message.message);
      return;
    }
    if (message.type === "welcome" || message.type === "pong") {
      this.clockOffset = message.now - performance.now();
    }
    if (message.type === "welcome") {
      this.greetedWith = message.token;
      this.token.value = message.token;
      this.steering = message.steer ?? false;
      this.failures = 0;
      this.refusal.value = "";
      reachable.value = true;
      this.status.value = "open";
    }
    if (this.status.peek() === "open") {
      this.probing = false;
      this.after(busy.peek() ? QUIET_AT_TABLE_MS : QUIET_MS, () => this.probe());
    }
    for (const listener of [...this.listeners]) listener(message);
  }

  private helloRefused(code: string, reason: string): void {
    if (code === "bad_token") {
      this.onSignedOut();
      this.token.value = null;
    } else if (code === "unavailable" || code === "rate_limited") {
      this.refusal.value = reason;
      this.retry("lost");
    } else {
      this.giveUp(reason);
    }
  }

  private retry(status: "lost" | "full"): void {
    this.drop();
    this.status.value = status;
    this.diagnose();
    // The jitter keeps a restarted server's players from all arriving at once.
    const longest = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.failures++);
    this.after(longest * (0.4 + 0.6 * Math.random()), () => this.connect());
  }

  /** Only an attempt that fails after the API has answered counts, so that a restart is not blamed on a proxy. */
  private diagnose(): void {
    if (this.opened) this.apiAnswers = false;
    this.blocked.value = this.apiAnswers;
    if (this.opened) return;
    const note = (answers: boolean) => () => {
      this.apiAnswers = answers;
    };
    api("server").then(note(true), note(false));
  }

  private giveUp(reason: string): void {
    this.drop();
    this.failures = 0;
    this.refusal.value = reason;
    this.status.value = "refused";
  }

  private drop(): void {
    clearTimeout(this.timer);
    this.probing = false;
    this.unsteer();
    hangUp(this.link);
    this.link = null;
  }

  private unsteer(): void {
    hangUp(this.next);
    [this.next, this.steeredTo] = [null, null];
  }

  private after(ms: number, act: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(act, ms);
  }
}
