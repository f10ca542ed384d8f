import { t as common } from "../app/text";
import { SeatBadge } from "../boards/Token";
import { playerName } from "../i18n/names";
import type { RoomInfo } from "../protocol";
import { Icon, IconButton } from "../ui";
import { t } from "./text";
import "./online.css";

interface RoomSeatsProps {
  room: RoomInfo;
  own?: number | null;
  away?: number[];
  onRemove?: (seat: number) => void;
}

export function RoomSeats({ room, own, away, onRemove }: RoomSeatsProps) {
  return (
    <ul class="room-seats plain-list">
      {room.seats.map((seat, number) => (
        <li key={number} class={seat ? "" : "free"}>
          <SeatBadge setup={room} seat={number} look={seat?.look} />
          <div class="room-seat">
            {seat ? <bdi class="name">{playerName(seat.name)}</bdi> : t("free_seat")}
            {seat && number === own && <span class="chip">{common("you")}</span>}
            {seat && number === room.host && <span class="chip">{t("host")}</span>}
            {seat?.bot && <span class="chip">{common("bot")}</span>}
            {seat && away?.includes(number) && (
              <span class="chip">
                <Icon name="offline" />
                {common("away")}
              </span>
            )}
          </div>
          {seat && onRemove && number !== own && (
            <IconButton
              icon="close"
              label={t("remove", { name: playerName(seat.name) })}
              onClick={() => onRemove(number)}
            />
          )}
        </li>
      ))}
    </ul>
  );
}
