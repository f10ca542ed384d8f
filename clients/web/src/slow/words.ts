import { t as common } from "../app/text";
import { formatList } from "../i18n";
import { playerName } from "../i18n/names";
import { timeSpan } from "../i18n/spans";
import type { GameEvent, HeldMatch, SlowGlance } from "../protocol";
import { t } from "./text";

export function company({ seats }: SlowGlance, own?: number): string {
  return formatList(seats.flatMap((seat, number) => (seat && number !== own ? [playerName(seat.name)] : [])));
}

export function title(held: HeldMatch): string {
  const [game, names] = [common(`game.${held.game}`), company(held, held.seat)];
  return names ? t("with", { game, names }) : game;
}

/** Whom the match waits for, and for how much longer. */
export function standing(held: HeldMatch, now: number): string {
  if (held.status === "waiting") return t(held.offer ? "offer_waits" : "room_waits");
  if (held.deadline === null) return t("rolling");
  const time = timeSpan((held.deadline - now) / 1000);
  if (held.your_turn) return t("your_turn", { time });
  return t("their_turn", { name: playerName(held.seats[held.turn_seat ?? 0]?.name ?? ""), time });
}

/** What a returning player most needs to know of these events. */
export function headlines(events: GameEvent[], seat: number): string[] {
  return (["timed_out", "captured", "came_home"] as const).flatMap((kind) => {
    const count = events.filter((event) => event.type === kind && event.seat === seat).length;
    return count ? [t(`news.${kind}`, { count })] : [];
  });
}
