import { gameInfo } from "../app/games";
import { SeatBadge } from "../boards";
import type { Setup } from "../protocol";
import { Icon } from "../ui";
import { changeSeat, defaultName, levelIn, lineup } from "./lineup";
import { COMPUTER, PEOPLE } from "./saved";
import { t } from "./text";
import { opponentName } from "./words";

/** A person on this device or a computer, for each seat. */
export function Seats({ setup }: { setup: Setup }) {
  const { levels } = gameInfo(setup.game);
  const computers = levels.length ? levels : [COMPUTER];
  return (
    <fieldset class="field">
      <legend class="field-label">{t("seats")}</legend>
      {lineup.value.slice(0, setup.players).map((pick, seat) => (
        <div key={seat} class="seat-pick">
          <SeatBadge setup={setup} seat={seat} />
          {pick.bot ? (
            <span class="seat-pick-bot soft">
              <Icon name="bot" />
              {defaultName(true, seat)}
            </span>
          ) : (
            <input
              class="input"
              aria-label={t("seat.name", { seat: seat + 1 })}
              placeholder={defaultName(false, seat)}
              dir="auto"
              autoComplete="off"
              value={pick.name}
              onInput={(event) => changeSeat(seat, { name: event.currentTarget.value })}
            />
          )}
          <select
            class="input"
            aria-label={t("seat.kind", { seat: seat + 1 })}
            value={pick.bot ? (levelIn(setup.game, pick) ?? COMPUTER) : PEOPLE}
            onChange={({ currentTarget: { value } }) =>
              changeSeat(seat, {
                bot: value !== PEOPLE,
                level: levels.find((level) => level === value) ?? pick.level,
              })
            }
          >
            <option value={PEOPLE}>{t("person")}</option>
            {computers.map((level) => (
              <option key={level} value={level}>
                {opponentName(level)}
              </option>
            ))}
          </select>
        </div>
      ))}
      <p class="soft small">{t("seats.hint")}</p>
    </fieldset>
  );
}
