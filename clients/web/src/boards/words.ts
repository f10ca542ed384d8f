/** Play in words, for the move log and for screen readers. `names` has one name for each seat. */

import { playerName } from "../i18n/names";
import type { GameEvent, Move, Place, Seat, Setup } from "../protocol";
import { afterJourney } from "./animations";
import { seatColour } from "./drawings";
import { distance } from "./plane";
import { t } from "./text";
import { tokensOf } from "./view";
import { teamSeats, VIEWS } from "./views";

const COLOUR_NAMES = [
  "colour.orange",
  "colour.green",
  "colour.purple",
  "colour.blue",
  "colour.yellow",
  "colour.pink",
] as const;

export function where(setup: Setup, place: number): string {
  return t(...VIEWS[setup.game].where(setup, place));
}

export function seatColourName(setup: Setup, seat: number): string {
  return t(COLOUR_NAMES[seatColour(setup, seat)] ?? COLOUR_NAMES[0]);
}

/** A name for each seat. Players who share one are told apart by their colours. */
export function seatNames(table: Setup & { seats: (Pick<Seat, "name"> | null)[] }): string[] {
  const names = table.seats.map((seat, number) =>
    seat ? playerName(seat.name) : seatColourName(table, number),
  );
  const sounds = names.map((name) => name.normalize("NFKC").toLowerCase().trim());
  return names.map((name, seat) =>
    sounds.filter((sound) => sound === sounds[seat]).length > 1 ? withColour(table, seat, name) : name,
  );
}

function withColour(setup: Setup, seat: number, name: string): string {
  const colour = seatColourName(setup, seat);
  return name.includes(colour) ? name : t("name.coloured", { name, colour });
}

export function standing(setup: Setup, place: Place): string {
  return t(...VIEWS[setup.game].standing(setup, place));
}

export function describeMove(setup: Setup, from: number, { token, to, captures }: Move): string {
  return t(captures ? "pick.capture" : "pick", {
    token: token + 1,
    from: where(setup, from),
    to: where(setup, to),
  });
}

function describeThreats(setup: Setup, names: string[], positions: Place[], seat: number, place: number) {
  const threats = VIEWS[setup.game].threats?.(setup, positions, seat, place) ?? [];
  return threats.map((threat) => t("threat", { name: names[threat.seat] ?? "", count: threat.behind }));
}

export interface MoveWords {
  /** What it does, short enough for a button. */
  brief: string;
  /** The same with the token, where it ends and who could take it there. */
  full: string;
  risky: boolean;
}

export function moveWords(
  setup: Setup,
  names: string[],
  positions: Place[],
  seat: number,
  move: Move,
): MoveWords {
  const { spot, purpose } = VIEWS[setup.game];
  const { token, to } = move;
  const from = tokensOf(positions[seat] ?? [])[token] ?? to;
  const landing = spot(setup, null, seat, token, to);
  const standsThere = (other: number) =>
    tokensOf(positions[other] ?? []).some(
      (place, each) => distance(spot(setup, null, other, each, place), landing) < 1,
    );
  const victim = names.find((_, other) => !teamSeats(setup, seat).includes(other) && standsThere(other));
  const after = afterJourney(positions, { kind: "hop", seat, token, places: [to] });
  const threats = describeThreats(setup, names, after, seat, to);
  const escapes = threats.length === 0 && describeThreats(setup, names, positions, seat, from).length > 0;
  const aim = purpose ? t(...purpose(setup, from, move, escapes)) : where(setup, to);
  const brief = move.captures ? t("move.capture") : aim;
  const action = move.captures && victim ? t("move.capture_of", { name: victim }) : brief;
  const full = [t("move.full", { token: token + 1, action, place: where(setup, to) }), ...threats].join(", ");
  return { brief, full, risky: threats.length > 0 };
}

export function describePosition(setup: Setup, names: string[], positions: Place[]): string {
  const seats = positions.map((places, seat) => {
    const tokens = tokensOf(places).map((at, token) => {
      const place = [where(setup, at), ...describeThreats(setup, names, positions, seat, at)].join(", ");
      return typeof places === "number" ? place : t("position.token", { token: token + 1, place });
    });
    return t("position", { name: withColour(setup, seat, names[seat] ?? ""), places: tokens.join("; ") });
  });
  return seats.join(" ");
}

/** Null for an event that is not part of play, such as someone sitting down. */
export function describeEvent(setup: Setup, names: string[], event: GameEvent): string | null {
  if (event.type === "last_lap" || event.type === "time_up") return t(`event.${event.type}`);
  if (!("seat" in event)) return null;
  const name = names[event.seat] ?? seatColourName(setup, event.seat);
  switch (event.type) {
    case "started":
    case "timed_out":
      return t(`event.${event.type}`, { name });
    case "rolled":
      return t("event.rolled", { name, die: event.die });
    case "moved": {
      const place = where(setup, event.to);
      if (event.token !== undefined) return t("event.moved_token", { name, token: event.token + 1, place });
      return t(Math.max(...event.path) > event.to ? "event.bounced" : "event.moved", { name, place });
    }
    case "jumped":
      return t(event.from < event.to ? "event.ladder" : "event.snake", { name, square: event.to });
    case "captured":
    case "came_home":
      return t(`event.${event.type}`, { name, token: event.token + 1 });
    case "no_move":
      return t(`event.${event.reason}`, { name });
    case "extra_roll":
      return t("event.extra_roll", { name });
    case "placed":
      return t(event.rank === 1 ? "event.won" : "event.placed", { name, rank: event.rank });
    default:
      return null;
  }
}
