import { describeEvent, seatNames, teamSeats, where } from "../boards";
import { winners } from "../boards/places";
import { formatList } from "../i18n";
import type { GameEvent, State } from "../protocol";
import { t } from "./text";

/** Empty for an event that is not worth a sentence. */
export function tell(state: State, event: GameEvent): string {
  if (event.type === "paused" || event.type === "unpaused") return t(`event.${event.type}`);
  const names = seatNames(state);
  if (event.type === "left" && state.seats[event.seat]?.left) {
    return t("event.left", { name: names[event.seat] ?? "" });
  }
  return describeEvent(state, names, event) ?? "";
}

/** An event in a few words, for a line of the log that already names the `player` and the die. */
export function clause(state: State, event: GameEvent, player: number | null): string {
  switch (event.type) {
    case "started":
    case "timed_out":
    case "extra_roll":
    case "left":
      return t(`log.${event.type}`);
    case "moved": {
      const place = where(state, event.to);
      if (event.token !== undefined) {
        const name = seatNames(state)[event.seat] ?? "";
        return t(event.seat === player ? "log.moved_token" : "log.moved_for", {
          name,
          token: event.token + 1,
          place,
        });
      }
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

/** Whether the open turn is one that a slow match plays by itself. */
export function serverRolls({ slow, turn }: State): boolean {
  return slow === true && turn?.deadline === null;
}

/** What the open turn asks of this device, or nothing. */
export function callToAct(state: State, mine: number[]): string {
  const { turn } = state;
  if (
    !turn ||
    state.paused ||
    serverRolls(state) ||
    !mine.includes(turn.seat) ||
    state.seats[turn.seat]?.auto
  )
    return "";
  return mine.length > 1 ? t("turn_of", { name: seatNames(state)[turn.seat] ?? "" }) : t("your_turn");
}

/** Says so if the seat to play is home, and plays a teammate's tokens. */
export function playsFor(state: State): string {
  const owner = state.turn?.for_seat;
  return owner === undefined ? "" : t("plays_for", { name: seatNames(state)[owner] ?? "" });
}

export function turnHint(state: State): string {
  const { turn } = state;
  if (turn?.for_seat !== undefined) {
    const name = seatNames(state)[turn.for_seat] ?? "";
    return turn.action === "move"
      ? t("hint.move_for", { name, die: turn.die ?? "" })
      : t("hint.roll_for", { name });
  }
  if (turn?.action === "move") return t("hint.move", { die: turn.die ?? "" });
  return turn?.tries ? t("hint.tries", { count: turn.tries }) : t("hint.roll");
}

/** Who plays with whom, or nothing if it is each for themselves. */
export function teamsInWords(state: State, mine: number[]): string {
  const names = seatNames(state);
  const list = (seats: number[]) => formatList(seats.map((seat) => names[seat] ?? ""));
  const teams = names.map((_, seat) => teamSeats(state, seat)).filter((team, seat) => team[0] === seat);
  if (teams.length === names.length) return "";
  if (mine.length !== 1) return t("teams", { teams: teams.map(list).join(t("versus")) });
  const partners = teamSeats(state, mine[0] ?? 0).filter((seat) => !mine.includes(seat));
  return t("your_partner", { name: list(partners) });
}

/** The place of a seat that has finished while the others play on. */
export function rankSoFar(state: State, events: GameEvent[], seat: number): number | undefined {
  const placed = state.turn && events.findLast((event) => event.type === "placed" && event.seat === seat);
  return placed?.type === "placed" ? placed.rank : undefined;
}

/** What to tell a device whose one seat has finished while the others play on, or nothing. */
export function earlyFinish(state: State, events: GameEvent[], mine: number[]): string {
  const rank = mine.length === 1 && rankSoFar(state, events, mine[0] ?? 0);
  if (!rank) return "";
  return rank === 1 ? t("you_won") : t("you_placed", { rank });
}

export function outcome(state: State, mine: number[]): string {
  const won = winners(state);
  if (!won.length) return t("no_winner");
  const own = mine.length === 1 && won.includes(mine[0] ?? -1);
  const named = seatNames(state).filter((_, seat) => won.includes(seat) && !(own && mine.includes(seat)));
  if (own) return named.length ? t("you_won_with", { names: formatList(named) }) : t("you_won");
  return t(named.length > 1 ? "winners" : "winner", { name: formatList(named) });
}

/** Who has asked for a rematch, and whose seat a bot would take in it. */
export function rematchNotes(state: State, mine: number[], away: number[]): string[] {
  const names = seatNames(state);
  const note = (key: "asked" | "left" | "away", applies: (seat: number) => unknown) => {
    const named = names.filter((_, seat) => !mine.includes(seat) && applies(seat));
    return named.length ? [t(`rematch.${key}`, { names: formatList(named) })] : [];
  };
  const asked = (seat: number) => state.rematch.includes(seat);
  const left = (seat: number) => state.seats[seat]?.left;
  return [
    ...(mine.some(asked) ? [t("rematch.waiting")] : note("asked", asked)),
    ...note("left", left),
    ...note("away", (seat) => away.includes(seat) && !left(seat) && !asked(seat)),
  ];
}
