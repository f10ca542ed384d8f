import { describeEvent, seatColourName, where } from "../boards";
import type { GameEvent, State } from "../protocol";
import { t } from "./text";

export function seatNames(state: State): string[] {
  return state.seats.map((seat, number) => seat?.name ?? seatColourName(state, number));
}

/** Empty for an event that is not worth a sentence. */
export function tell(state: State, event: GameEvent): string {
  if (event.type === "paused" || event.type === "unpaused") return t(`event.${event.type}`);
  const names = seatNames(state);
  if (event.type === "left" && state.seats[event.seat]?.left) {
    return t("event.left", { name: names[event.seat] ?? "" });
  }
  return describeEvent(state, names, event) ?? "";
}

/** An event in a few words, for a line of the log that already names the player and the die. */
export function clause(state: State, event: GameEvent): string {
  switch (event.type) {
    case "started":
    case "timed_out":
    case "extra_roll":
    case "left":
      return t(`log.${event.type}`);
    case "moved": {
      const place = where(state, event.to);
      if (event.token !== undefined) return t("log.moved_token", { token: event.token + 1, place });
      return t(Math.max(...event.path) > event.to ? "log.bounced" : "log.moved", { place });
    }
    case "jumped":
      return t(event.from < event.to ? "log.ladder" : "log.snake", { square: event.to });
    case "captured":
      return t("log.captured", { name: seatNames(state)[event.seat] ?? "" });
    case "no_move":
      return t(`log.${event.reason}`);
    case "rolled":
    case "came_home":
      return "";
    default:
      return tell(state, event);
  }
}

/** What the open turn asks of this device, or nothing. */
export function callToAct(state: State, mine: number[]): string {
  const { turn } = state;
  if (!turn || state.paused || !mine.includes(turn.seat) || state.seats[turn.seat]?.auto) return "";
  return mine.length > 1 ? t("turn_of", { name: seatNames(state)[turn.seat] ?? "" }) : t("your_turn");
}

export function turnHint({ turn }: State): string {
  if (turn?.action === "move") return t("hint.move", { die: turn.die ?? "" });
  return turn?.tries ? t("hint.tries", { count: turn.tries }) : t("hint.roll");
}

export function outcome(state: State, mine: number[]): string {
  const winners = seatNames(state).filter((_, seat) => state.ranks?.[seat] === 1);
  if (mine.length === 1 && state.ranks?.[mine[0] ?? -1] === 1) return t("you_won");
  const [name = "", other] = winners;
  return other === undefined ? t("winner", { name }) : t("winners", { name, other });
}
