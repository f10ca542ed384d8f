/** The saved match, live in this tab. It speaks the server's messages, so the online table screen serves it. */

import { signal } from "@preact/signals";
import { gameInfo } from "../app/games";
import type { ClientMessage, MatchRecord, ServerMessage, Transport } from "../protocol";
import type { JudgedMove } from "../puzzles/puzzle";
import { backUp, recovered } from "./backup";
import { rollDie } from "./dice";
import { ask, EngineError, newHandle, randomSeed, release } from "./engine";
import { restore } from "./restore";
import { COMPUTER, finish, PEOPLE, randomId, type Sitting, seatPlayers, sitting } from "./saved";

/** `elsewhere`: another tab has taken the match. `unreadable`: the engine refuses what was saved. */
export type Halt = "elsewhere" | "unreadable" | "engine_missing" | "engine_failed";

const TOKENS = "abcd";

function opposition({ game, seats }: Sitting): string {
  const bots = seats.filter((seat) => seat.bot);
  const strongest = gameInfo(game).levels.findLast((level) => bots.some((bot) => bot.level === level));
  return strongest ?? (bots.length ? COMPUTER : PEOPLE);
}

export class LocalRoom implements Transport {
  readonly halt = signal<Halt | null>(null);
  /** The match so far; null until the engine has restored it. */
  record: MatchRecord | null = null;
  private readonly listeners = new Set<(message: ServerMessage) => void>();
  private readonly handle = newHandle();
  private readonly tab = randomId();
  private stopWatching = () => {};
  private closed = false;
  /** Commands run one at a time, each judged on what the one before it left. */
  private work: Promise<void> = Promise.resolve();

  /** `botsMayAct` resolves when the people have seen the last move. */
  constructor(private readonly botsMayAct: () => Promise<void>) {}

  open(): void {
    this.inTurn(() => recovered);
    this.inTurn(() => this.takeSavedMatch());
  }

  close(): void {
    this.closed = true;
    this.stopWatching();
    this.work.then(() => release(this.handle));
  }

  listen(listener: (message: ServerMessage) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  send(message: ClientMessage): void {
    this.inTurn(async () => {
      const state = this.record?.state;
      if (message.type === "rematch" && state?.status === "finished") return this.nextRound();
      const turn = state?.turn;
      // A second tap names a turn that is over, and must not spend the next one.
      if (!turn || !("turn" in message) || message.turn !== turn.id || state.seats[turn.seat]?.bot) return;
      if (message.type === "roll" && turn.action === "roll") await this.decide(String(rollDie()));
      if (message.type === "move" && turn.tokens?.includes(message.token)) {
        await this.decide(TOKENS.charAt(message.token));
      }
    });
  }

  /** The engine's opinion of each move, unless `turn` is over by the time it is asked. */
  hint(turn: number): Promise<JudgedMove[] | null> {
    let moves: JudgedMove[] | null = null;
    this.inTurn(async () => {
      if (this.record?.state.turn?.id !== turn) return;
      const advice = await ask("advise", { handle: this.handle });
      if (this.closed) return;
      sitting.value = { ...(sitting.peek() as Sitting), coached: true };
      await backUp();
      moves = advice;
    });
    return this.work.then(() => moves);
  }

  /** Goes back to the last token that a person chose. The rolls since then are forgotten. */
  takeBack(): void {
    this.inTurn(async () => {
      const saved = sitting.peek();
      const last = saved?.choices?.at(-1);
      if (!saved || last === undefined || saved.ranks) return;
      const decisions = saved.decisions.slice(0, last);
      sitting.value = { ...saved, decisions, choices: saved.choices?.slice(0, -1), coached: true };
      await this.takeSavedMatch();
    });
  }

  private inTurn(task: () => Promise<void>): void {
    this.work = this.work
      .then(() => (this.closed ? undefined : task()))
      .catch((error) => {
        console.warn(error);
        if (error instanceof EngineError && error.code === "engine_missing") this.stop("engine_missing");
        else this.stop(this.record ? "engine_failed" : "unreadable");
      });
  }

  private stop(halt: Halt): void {
    if (this.closed) return;
    this.close();
    this.halt.value = halt;
  }

  private async takeSavedMatch(): Promise<void> {
    const saved = sitting.peek();
    if (!saved) return this.stop("elsewhere");
    this.stopWatching();
    sitting.value = { ...saved, tab: this.tab };
    this.stopWatching = sitting.subscribe((now) => now?.tab === this.tab || this.stop("elsewhere"));
    [this.record] = await Promise.all([restore(saved, this.handle), backUp()]);
    const { match, seq, state } = this.record;
    const seat = saved.seats.findIndex(({ bot }) => !bot);
    this.tell({ type: "snapshot", match, seq, seat: seat < 0 ? null : seat, code: null, state });
  }

  private nextRound(): Promise<void> {
    const saved = sitting.peek() as Sitting;
    this.stopWatching();
    seatPlayers(saved, saved.seats, saved.round + 1, saved.score, !!saved.choices);
    return this.takeSavedMatch();
  }

  /** Saves before it shows, so that neither a reload nor a killed browser can take a roll back. */
  private async decide(decision: string): Promise<void> {
    const { patch, events } = await ask("play", { handle: this.handle, decisions: decision });
    const before = sitting.peek();
    if (this.closed || !before || !this.record) return;
    const saved = { ...before, decisions: before.decisions + decision, at: Date.now() };
    const { turn, seats } = this.record.state;
    if (saved.choices && turn?.action === "move" && !seats[turn.seat]?.bot) {
      saved.choices = [...saved.choices, before.decisions.length];
    }
    if (patch.ranks) finish(saved, patch.ranks, opposition(saved));
    else sitting.value = saved;
    await backUp();
    const { match, state, events: earlier } = this.record;
    const seq = saved.decisions.length;
    this.record = { ...this.record, seq, state: { ...state, ...patch }, events: [...earlier, ...events] };
    this.tell({ type: "update", match, seq, events, patch });
    if (patch.ranks) import("../skill/device").then(({ catchUp }) => catchUp()).catch(console.warn);
  }

  private async botsChoice(): Promise<number> {
    const given = { handle: this.handle, seed: randomSeed() };
    let token = null;
    while (token === null) token = await ask("choose", given);
    return token;
  }

  private tell(message: ServerMessage): void {
    if (this.closed) return;
    for (const listener of this.listeners) listener(message);
    const state = this.record?.state;
    const turn = state?.turn;
    if (!turn || !state.seats[turn.seat]?.bot) return;
    this.inTurn(async () => {
      // A take-back may have come first.
      if (this.record?.state !== state) return;
      const choice = turn.action === "move" && this.botsChoice();
      const [token] = await Promise.all([choice, this.botsMayAct()]);
      await this.decide(token === false ? String(rollDie()) : TOKENS.charAt(token));
    });
  }
}
