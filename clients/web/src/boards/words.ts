/** Play in words, for the move log and for screen readers. `names` has one name for each seat. */

import type { GameEvent, Move, Place, Setup } from "../protocol";
import { t } from "./text";
import { tokensOf } from "./view";
import { seatColour, VIEWS } from "./views";

const COLOUR_NAMES = ["colour.orange", "colour.green", "colour.purple", "colour.blue"] as const;

export function where(setup: Setup, place: number): string {
  return t(...VIEWS[setup.game].where(setup, place));
}

export function seatColourName(setup: Setup, seat: number): string {
  return t(COLOUR_NAMES[seatColour(setup, seat)] ?? COLOUR_NAMES[0]);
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

export function describePosition(setup: Setup, names: string[], positions: Place[]): string {
  const seats = positions.map((place, seat) => {
    const places =
      typeof place === "number"
        ? where(setup, place)
        : tokensOf(place)
            .map((each, token) => t("position.token", { token: token + 1, place: where(setup, each) }))
            .join("; ");
    return t("position", { name: names[seat] ?? "", colour: seatColourName(setup, seat), places });
  });
  return seats.join(" ");
}

/** Null for an event that is not part of play, such as someone sitting down. */
export function describeEvent(setup: Setup, names: string[], event: GameEvent): string | null {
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
