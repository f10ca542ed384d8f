import type { ComponentChildren } from "preact";
import { t as common } from "../app/text";
import { SeatBadge } from "../boards/Token";
import type { Level, RoomInfo, Seat } from "../protocol";
import { occupantName, teamNumber } from "../rooms/places";
import { t as rooms } from "../rooms/text";
import { Icon } from "../ui";
import { t } from "./text";
import "./online.css";
import "../rooms/rooms.css";

interface RoomSeatsProps {
  room: RoomInfo;
  /** The seats played on this device, its player's own first. */
  mine?: number[];
  away?: number[];
  /** The buttons beside a seat. */
  actions?: (number: number, seat: Seat | null) => ComponentChildren;
}

export function RoomSeats({ room, mine = [], away, actions }: RoomSeatsProps) {
  function labels(seat: Seat | null, number: number): (string | false)[] {
    const owner = room.seats.findIndex((each) => each?.id === seat?.owner);
    const team = teamNumber(room, number);
    const level = seat?.level && room.game === "ludo" && common(`level.${seat.level as Level}`);
    return [
      number === mine[0] && common("you"),
      !!seat && number === room.host && t("host"),
      !!seat?.owner &&
        (mine.includes(number) ? rooms("this_device") : rooms("with", { name: occupantName(room, owner) })),
      !!seat?.bot && (seat.kept_for ? rooms("kept") : [common("bot"), level].filter(Boolean).join(" · ")),
      !!seat?.program && common("bot"),
      team !== null && rooms("team", { number: team }),
    ];
  }

  return (
    <ul class="room-seats plain-list">
      {room.seats.map((seat, number) => (
        <li key={number} class={seat && !seat.kept_for ? "" : "free"}>
          <SeatBadge setup={room} seat={number} look={seat?.look} />
          <div class="room-seat">
            {seat ? (
              <bdi class="name">{occupantName(room, number)}</bdi>
            ) : (
              <span class="vacancy">{t("free_seat")}</span>
            )}
            <span class="seat-labels">
              {labels(seat, number).map(
                (label) =>
                  label && (
                    <span key={label} class="chip">
                      {label}
                    </span>
                  ),
              )}
              {seat && away?.includes(number) && (
                <span class="chip">
                  <Icon name="offline" />
                  {common("away")}
                </span>
              )}
            </span>
          </div>
          {actions?.(number, seat)}
        </li>
      ))}
    </ul>
  );
}
