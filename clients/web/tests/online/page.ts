/** The state machine with just enough around it to stand for one tab. */

import {
  type Input,
  type KeptWishes,
  type News,
  newSession,
  type Screen,
} from "../../src/online/machine/state";
import { step } from "../../src/online/machine/step";
import type { ClientMessage, ServerMessage } from "../../src/protocol";
import type { MatchView } from "../../src/table/feed";

export const HOME: Screen = { kind: "home" };
export const OTHER: Screen = { kind: "other" };
export const at = (match: string): Screen => ({ kind: "match", match });

export class Tab {
  session;
  sent: ClientMessage[] = [];
  told: News[] = [];

  constructor(screen: Screen, kept: KeptWishes = { player: null, leave: null, unqueue: false }) {
    this.session = newSession(kept);
    this.open(screen);
  }

  do(input: Input): this {
    const [session, ...effects] = step(frozen(this.session), input);
    this.session = session;
    for (const effect of effects) {
      if (effect.type === "send") this.sent.push(effect.message);
      if (effect.type === "tell") this.told.push(effect.news);
    }
    for (const effect of effects) {
      if (effect.type === "go") this.open(effect.to.kind === "setup" ? OTHER : effect.to);
    }
    return this;
  }

  open = (screen: Screen) => this.do({ type: "screen", screen });
  hear = (message: ServerMessage) => this.do({ type: "heard", message });
  see = (view: MatchView) => this.do({ type: "view", view });

  /** The types of the messages sent since this was last asked. */
  drain(): string[] {
    return this.sent.splice(0).map(({ type }) => type);
  }
}

/** A step that changed the state that it was given would throw. */
function frozen<T>(value: T): T {
  if (value && typeof value === "object" && !Object.isFrozen(value))
    Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}
