import { Slot } from "../app/slots";
import { seatColourName } from "../boards";
import type { RoomInfo, Seat } from "../protocol";
import { keptSeat, mayTakeOver, occupantName } from "../rooms/places";
import { t as rooms } from "../rooms/text";
import { StartBar } from "../setup/StartBar";
import { Button, Failure } from "../ui";
import { Ready } from "./Ready";
import { RoomSeats } from "./RoomSeats";
import { useRequest } from "./request";
import { playerId, seatedIn, socket } from "./session";
import { t } from "./text";

/** A room's seats, for someone who has none of them. The session takes the player to the one they get. */
export function TakeSeat({ room, code, away }: { room: RoomInfo; code: string; away?: number[] }) {
  const request = useRequest("snapshot");
  const kept = keptSeat(room, playerId.value);
  const free = room.seats.filter((seat) => !seat).length;
  const sit = (seat: number) => () => request.send({ type: "take_seat", code, seat });
  const mayChoose = socket.status.value === "open" && !seatedIn.value && kept < 0;

  function choice(number: number, seat: Seat | null) {
    if (!mayChoose || (seat ? !mayTakeOver(room, number) : free === 1)) return null;
    const label = seat
      ? rooms("take_over_from", { name: occupantName(room, number) })
      : rooms("sit_at", { colour: seatColourName(room, number) });
    return (
      <Button kind={free || seat?.kept_for ? undefined : "primary"} label={label} onClick={sit(number)}>
        {rooms(seat ? "take_over" : "sit_here")}
      </Button>
    );
  }

  return (
    <>
      <Ready>
        <Slot name="identity" />
        {kept >= 0 || free > 0 ? (
          <StartBar>
            <Failure text={request.failure} />
            <Button
              kind="primary"
              big
              busy={request.waiting}
              onClick={kept >= 0 ? sit(kept) : () => request.send({ type: "join", code, lobby: true })}
            >
              {kept >= 0 ? rooms("take_back") : t("take_seat")}
            </Button>
          </StartBar>
        ) : (
          <Failure text={request.failure} />
        )}
      </Ready>
      <RoomSeats room={room} away={away} actions={choice} />
    </>
  );
}
