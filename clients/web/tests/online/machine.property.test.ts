/** An impatient player on a bad link. Once the link is good again, the page and the server must agree. */

import { expect, test } from "vitest";
import { followed, keptWishes, matchOnScreen, NO_WISHES } from "../../src/online/machine/state";
import { awaitsAnswer } from "../../src/online/machine/step";
import { ModelServer } from "./model-server";
import { at, HOME, OTHER, Tab } from "./page";
import { DUEL } from "./wire";

const SEEDS = Number(process.env.DICEHALL_TEST_SEEDS ?? 1500);
const STEPS = 80;

function seeded(seed: number): (below: number) => number {
  let state = Math.imul(seed, 0x9e3779b1);
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

class World {
  readonly server = new ModelServer();
  tab = new Tab(HOME);
  /** The matches that the player chose to leave. */
  readonly quit = new Set<string>();
  /** The seats that the player was shown, or told of. */
  readonly known = new Set<string>();

  serve(): void {
    const message = this.tab.sent.shift();
    if (message) this.server.serve(message);
  }

  deliver(): void {
    const message = this.server.outbox.shift();
    if (!message || !(this.tab.session.open || message.type === "welcome")) return;
    if (message.type === "snapshot") this.tab.see(message);
    this.tab.hear(message);
  }

  /** Whatever was on its way is lost. */
  drop(): void {
    this.tab.do({ type: "down" }).drain();
    this.server.outbox = [];
  }

  reconnect(keepsTicket: boolean): void {
    this.drop();
    this.server.hello(keepsTicket);
  }

  reload(): void {
    const { session } = this.tab;
    this.tab = new Tab(session.screen, keptWishes(session));
    this.server.outbox = [];
  }

  /** No message takes so long that a whole match is played while it travels. */
  moveOn(): void {
    const { session, sent } = this.tab;
    const unheardOf = this.server.outbox.length > 0 && session.seat?.match !== this.server.seat;
    if (!this.server.seat || !(unheardOf || sent.some(({ type }) => type === "queue"))) this.server.moveOn();
  }

  /** Presses a button of the table on screen, if it is the player's own. */
  press(button: "leave" | "play"): void {
    const { view, wishes } = this.tab.session;
    if (!view || view.match !== matchOnScreen(this.tab.session) || view.seat === null || wishes.leave) return;
    const { match, state } = view;
    if (button === "leave") {
      this.quit.add(match);
      this.tab.do({ type: "leave", match }).open(HOME);
    } else if (state.turn) {
      this.tab.do({ type: "decide", match, message: { type: "roll", turn: state.turn.id } });
    } else if (!state.next_match) {
      this.tab.do({ type: "rematch", match });
    }
  }

  note(): void {
    const { session, told } = this.tab;
    const warned = told.splice(0).some(({ kind }) => kind === "too_late");
    // A seat from before the page opened has the banner.
    const bannered = session.seat?.call === "from_result";
    if (session.seat && (warned || bannered || session.seat.match === matchOnScreen(session))) {
      this.known.add(session.seat.match);
    }
  }

  /** Lets the link work until nobody has anything left to say. */
  settle(): void {
    if (!this.tab.session.open) this.reconnect(true);
    for (let round = 0; round < 100; round++) {
      if (this.server.outbox.length) this.deliver();
      else if (this.tab.sent.length) this.serve();
      else if (awaitsAnswer(this.tab.session)) this.tab.do({ type: "tick" });
      else return;
      this.note();
    }
    throw new Error("The page never stops asking");
  }
}

function play(seed: number): World {
  const random = seeded(seed);
  const world = new World();
  const { server } = world;
  const anyMatch = () => [...server.matches.keys(), "missing"][random(server.matches.size + 1)] as string;
  const events: [weight: number, happen: () => unknown][] = [
    [14, () => world.deliver()],
    [9, () => world.serve()],
    [2, () => awaitsAnswer(world.tab.session) && world.tab.do({ type: "tick" })],
    [1, () => world.tab.sent.shift()],
    [1, () => world.tab.sent.splice(0, 1).map((message) => server.refuse(message, "unavailable"))],
    [1, () => world.drop()],
    [1, () => world.reload()],
    [3, () => world.tab.session.open || world.reconnect(random(2) === 0)],
    [3, () => world.moveOn()],
    [2, () => world.tab.open({ kind: "queue", setup: { ...DUEL, players: 2 + random(2) } })],
    [1, () => world.tab.open(random(2) ? HOME : OTHER)],
    [1, () => world.tab.open(at(anyMatch()))],
    [2, () => world.press("leave")],
    [4, () => world.press("play")],
  ];
  const deck = events.flatMap(([weight, happen]) => Array(weight).fill(happen));
  for (let count = 0; count < STEPS; count++) {
    deck[random(deck.length)]();
    world.note();
  }
  world.settle();
  return world;
}

test("whatever is lost, every wish comes true, and no seat is taken or lost unawares", () => {
  const reached = { seated: 0, queued: 0, forfeited: 0, rematched: 0 };
  for (let seed = 1; seed <= SEEDS; seed++) {
    const { server, tab, quit, known } = play(seed);
    const { session } = tab;
    const { screen, wishes } = session;
    const why = `seed ${seed}`;
    const shown = matchOnScreen(session);
    const visible = shown !== session.lost?.match ? shown : null;

    expect({ ...wishes, queue: null }, why).toEqual(NO_WISHES);
    const wanted = screen.kind === "queue" && !server.seat ? screen.setup : null;
    expect(server.ticket, why).toEqual(wanted);
    expect(session.ticket?.players, why).toBe(wanted?.players);
    expect([server.followed, followed(session)], why).toEqual(Array(2).fill(visible ?? server.seat));
    // A seat's end is not heard from another table.
    if (server.seat || !visible) expect(session.seat?.match ?? null, why).toBe(server.seat);
    if (server.seat) expect(known, why).toContain(server.seat);
    for (const match of quit)
      expect(server.matches.get(match)?.mine && match === server.seat, why).toBe(false);
    const meant = [...quit].flatMap((match) => [match, server.matches.get(match)?.next]);
    for (const match of server.forfeited) expect(meant, why).toContain(match);

    reached.seated += Number(server.seat !== null);
    reached.queued += Number(wanted !== null);
    reached.forfeited += server.forfeited.length;
    reached.rematched += Number([...server.matches.values()].some(({ next }) => next));
  }
  for (const [what, count] of Object.entries(reached)) expect(count, what).toBeGreaterThan(10);
});
