/**
 * Plays a match's events one after another. The server never waits for it: each update is given a time by
 * which it must be over, and the playing speeds up to keep it.
 */

import { batch, computed, signal } from "@preact/signals";
import { pace } from "../app/settings";
import type { GameEvent, Place, State } from "../protocol";
import { afterJourney, animationOf, type EventAnimation, type Journey, type Outcome } from "./animations";
import { cue } from "./sound";
import type { Phrase } from "./view";

export type { Outcome };

/** The furthest that the picture may trail the match, at normal speed. */
const LAG_MS = 2500;
/** The same, while the clock of a player at this device is running. */
const TIMED_MS = 1500;
/** The same, once this device's player has acted or has a token to pick. */
const HURRY_MS = 300;
/** A tap that no roll answers stops tumbling after this long. */
const TUMBLE_MS = 8000;
const WORDS_MS = 1600;
/** Anything shorter would be a flicker. */
const SHORTEST_MS = 30;

export interface DieState {
  seat: number | null;
  face: number;
  /** Waiting to hear what was rolled. */
  tumbling: boolean;
  /** The roll being shown; each is a new object. */
  landing: { ms: number } | null;
}

interface Update<S> {
  animations: EventAnimation[];
  state: S;
  mine: number[];
  due: number;
}

export class Stage<S extends Outcome = State> {
  /** Where tokens are drawn. A travelling token already counts as arrived. */
  readonly positions = signal<Place[] | null>(null);
  /** The last state whose events have all been shown. */
  readonly settled = signal<S | null>(null);
  readonly busy = signal(false);
  /** The event being shown, with the time that it is given. */
  readonly playing = signal<{ event: GameEvent; journey?: Journey; ms: number } | null>(null);
  readonly event = computed(() => this.playing.value?.event ?? null);
  readonly die = signal<DieState>({ seat: null, face: 6, tumbling: false, landing: null });
  /** The seat whose roll or move is being shown. */
  readonly actor = computed(() => (this.busy.value ? this.die.value.seat : null));
  /** What the board says. It stays long enough to read, whatever the speed. */
  readonly words = signal<{ phrase: Phrase; seat: number | null; after?: Journey } | null>(null);
  /** Plays this many times faster than the player's setting, as a replay may. */
  speed = 1;

  private queue: Update<S>[] = [];
  private waiting: (() => void)[] = [];
  private timers: Partial<Record<"animation" | "tumble" | "words", ReturnType<typeof setTimeout>>> = {};
  private animationEnds = 0;
  private lastHop?: Journey;

  /** Takes the next state with the events that led to it, or with null to jump straight there. */
  show(state: S, events: GameEvent[] | null, mine: number[] = []): void {
    if (!events || !this.positions.peek() || document.hidden) {
      this.queue.push({
        animations: (events ?? []).map((event) => animationOf(event, state)),
        state,
        mine,
        due: 0,
      });
      this.finish();
      return;
    }
    if (state.turn?.action === "move" && mine.includes(state.turn.seat)) this.hurry(HURRY_MS);
    const due = performance.now() + (LAG_MS * pace.peek()) / this.speed;
    this.queue.push({ animations: events.map((event) => animationOf(event, state)), state, mine, due });
    if (state.turn?.deadline && mine.includes(state.turn.seat)) this.hurry(TIMED_MS);
    if (!this.busy.peek()) this.advance();
  }

  /** Sets the die going at a tap, before its number is known. */
  tumble(seat: number): void {
    this.hurry(HURRY_MS);
    this.die.value = { ...this.die.peek(), seat, tumbling: true, landing: null };
    this.words.value = null;
    cue("rattle");
    this.after("tumble", TUMBLE_MS, () => this.stillDie());
  }

  /** Skips to the present. */
  finish(): void {
    batch(() => {
      const last = this.queue.at(-1);
      const roll = this.queue
        .flatMap(({ animations }) => animations)
        .findLast(({ event }) => event.type === "rolled")?.event;
      this.queue = [];
      this.stillDie(roll?.type === "rolled" ? { seat: roll.seat, face: roll.die } : {});
      this.words.value = null;
      if (last) this.settle(last.state);
      this.rest();
    });
  }

  /** Resolves when there is nothing left to show. */
  idle(): Promise<void> {
    return this.busy.peek() ? new Promise((resolve) => this.waiting.push(resolve)) : Promise.resolve();
  }

  private hurry(ms: number): void {
    const due = performance.now() + ms;
    for (const update of this.queue) update.due = Math.min(update.due, due);
    if (this.busy.peek() && this.animationEnds > due) this.after("animation", ms / 2, () => this.advance());
  }

  private advance(): void {
    batch(() => {
      for (let update = this.queue[0]; update; update = this.queue[0]) {
        const rate = this.rate();
        const animation = update.animations.shift();
        if (!animation) {
          this.queue.shift();
          this.settle(update.state);
          continue;
        }
        const ms = animation.ms * rate < SHORTEST_MS ? 0 : animation.ms * rate;
        this.perform(animation, ms, update.mine);
        if (!ms) continue;
        this.busy.value = true;
        this.animationEnds = performance.now() + ms;
        this.after("animation", ms, () => this.advance());
        return;
      }
      this.rest();
    });
  }

  /** What to multiply lengths by so that every update in the queue is over in time. */
  private rate(): number {
    const now = performance.now();
    let rate = document.hidden ? 0 : pace.peek() / this.speed;
    let needed = 0;
    for (const { animations, due } of this.queue) {
      for (const animation of animations) needed += animation.ms;
      if (needed) rate = Math.min(rate, Math.max(0, due - now) / needed);
    }
    return rate;
  }

  private perform({ event, journey, sound, words }: EventAnimation, ms: number, mine: number[]): void {
    const die = this.die.peek();
    const felt = "seat" in event && mine.includes(event.seat);
    // A tapped die belongs to the tap: older rolls that are still being shown leave it tumbling.
    const tapped = event.type === "rolled" && die.tumbling;
    if (event.type === "rolled" && (!tapped || die.seat === event.seat)) {
      this.stillDie({ seat: event.seat, face: event.die, landing: ms ? { ms } : null });
    }
    // "Roll again" has been done by now.
    if (event.type === "rolled" && this.words.peek()?.phrase[0].startsWith("say.again"))
      this.words.value = null;
    if (journey) this.positions.value = afterJourney(this.positions.peek() ?? [], journey);
    if (event.type === "rolled" || journey?.kind === "hop") this.lastHop = journey;
    this.playing.value = { event, journey, ms };
    if (sound && !tapped && (ms || !pace.peek())) cue(sound, { felt });
    if (journey?.kind === "hop" && ms) {
      const hops = journey.places.length - 1;
      for (let hop = 1; hop <= hops; hop++)
        cue("hop", { delay: (hop * ms) / hops / 1000, pitch: 1.06 ** hop });
    }
    if (words) {
      this.words.value = { phrase: words, seat: die.seat, after: this.lastHop };
      this.after("words", WORDS_MS, () => {
        this.words.value = null;
      });
    }
  }

  private stillDie(change: Partial<DieState> = {}): void {
    clearTimeout(this.timers.tumble);
    this.die.value = { ...this.die.peek(), tumbling: false, landing: null, ...change };
  }

  private settle(state: S): void {
    this.positions.value = state.positions;
    this.settled.value = state;
    // After a reload in the middle of a choice, the state is the only word of what was rolled.
    const { seat, die } = state.turn ?? {};
    const shown = this.die.peek();
    if (die && (shown.face !== die || shown.seat !== seat)) this.stillDie({ seat, face: die });
  }

  private rest(): void {
    clearTimeout(this.timers.animation);
    this.playing.value = null;
    this.busy.value = false;
    for (const resolve of this.waiting.splice(0)) resolve();
  }

  private after(timer: keyof Stage["timers"], ms: number, run: () => void): void {
    clearTimeout(this.timers[timer]);
    this.timers[timer] = setTimeout(run, ms);
  }
}
