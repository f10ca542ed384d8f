import { useState } from "preact/hooks";
import { gameInfo } from "../app/games";
import { t as common } from "../app/text";
import { SeatBadge, seatColourName } from "../boards";
import { socket } from "../online/session";
import { t as online } from "../online/text";
import type { ClientMessage, Level } from "../protocol";
import type { MatchView } from "../table/feed";
import { Button, Dialog } from "../ui";
import { AddPerson } from "./NameDialog";
import { occupantName, ownSeats, type Powers, teamNumber } from "./places";
import { t } from "./text";

interface SeatDialogProps extends Powers {
  view: MatchView;
  number: number;
  onClose: () => void;
}

/** All that this device may do with one seat of the lobby. */
export function SeatDialog({ view, number, host, arranges, onClose }: SeatDialogProps) {
  const { state, code } = view;
  const [adding, setAdding] = useState(false);
  const [seat, mine] = [state.seats[number], ownSeats(view)];
  const vacant = (place: number) => state.seats[place]?.bot !== false;
  const levels = gameInfo(state.game).levels as Level[];
  const send = (message: ClientMessage) => () => {
    socket.send(message);
    onClose();
  };
  const mayMove = seat && (arranges || mine.includes(number));
  const targets = [...state.seats.keys()].filter(
    (other) => other !== number && (arranges || vacant(other) || mine.includes(other)),
  );
  const [colour, name] = [seatColourName(state, number), occupantName(state, number)];

  if (adding) return <AddPerson seat={number} onClose={onClose} />;
  return (
    <Dialog title={name.includes(colour) ? name : `${colour}: ${name}`} onClose={onClose}>
      {vacant(number) && code && (
        <Button icon="person" onClick={send({ type: "take_seat", code, seat: number })}>
          {t("sit_here")}
        </Button>
      )}
      {vacant(number) && mine.length > 0 && (
        <Button icon="phone" onClick={() => setAdding(true)}>
          {t("add_person")}
        </Button>
      )}
      {vacant(number) && arranges && levels.length === 0 && (!seat || seat.kept_for) && (
        <Button icon="bot" onClick={send({ type: "set_bot", seat: number })}>
          {t("put_bot")}
        </Button>
      )}
      {vacant(number) && arranges && levels.length > 0 && (
        <fieldset class="field">
          <legend class="field-label">{t("put_bot")}</legend>
          <div class="seat-choices">
            {levels.map((level) => (
              <Button
                key={level}
                icon={seat?.level === level && !seat.kept_for ? "check" : "bot"}
                onClick={send({ type: "set_bot", seat: number, level })}
              >
                {common(`level.${level}`)}
              </Button>
            ))}
          </div>
        </fieldset>
      )}
      {mayMove && targets.length > 0 && (
        <fieldset class="field">
          <legend class="field-label">{t("swap")}</legend>
          <div class="seat-choices places">
            {targets.map((other) => {
              const [there, team] = [state.seats[other], teamNumber(state, other)];
              return (
                <Button key={other} onClick={send({ type: "move_seat", seat: number, to: other })}>
                  <SeatBadge setup={state} seat={other} />
                  <span class="sr-only">{seatColourName(state, other)}</span>
                  <bdi class="name">{there ? occupantName(state, other) : online("free_seat")}</bdi>
                  {team && <span class="chip">{t("team", { number: team })}</span>}
                </Button>
              );
            })}
          </div>
        </fieldset>
      )}
      {host && seat && !seat.bot && !seat.owner && number !== view.seat && (
        <Button icon="key" onClick={send({ type: "set_host", seat: number })}>
          {t("make_host", { name })}
        </Button>
      )}
      {host && number === view.seat && mine.length === 1 && (
        <Button icon="eye" onClick={send({ type: "stand_up" })}>
          {t("stand_up")}
        </Button>
      )}
      {seat && number !== view.seat && (seat.bot ? arranges : mine.includes(number)) && (
        <Button icon="close" onClick={send({ type: "remove", seat: number })}>
          {t("free_it")}
        </Button>
      )}
    </Dialog>
  );
}
