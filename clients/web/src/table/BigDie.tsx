/** While a TV shows the board, a phone needs only a die and its choices. */

import { useLinkBase } from "../app/linkBase";
import { stored } from "../app/storage";
import { Die, StageDie, seatClass } from "../boards";
import { Button } from "../ui";
import type { Actions } from "./actions";
import type { Scene } from "./props";
import { t } from "./text";

/** The code of the room in which this device is just a die. It lasts from round to round, and in no other room. */
export const dieOnlyIn = stored("die_only", 1, "", (value) => typeof value === "string");

/** How to get the room onto a TV, and the way to put the board away here. */
export function WithTv({ room, done }: { room: string; done: () => void }) {
  const base = useLinkBase();
  function becomeDie(): void {
    done();
    dieOnlyIn.value = room;
  }
  return (
    <>
      <p>{t("tv.how", { address: `${base?.replace(/^\w+:\/\//, "") ?? "…/"}tv`, code: room })}</p>
      <Button kind="primary" big icon="die" onClick={becomeDie}>
        {t("tv.die_only")}
      </Button>
    </>
  );
}

export function BigDie({ state, stage, actions }: Scene & { actions: Actions }) {
  const { seat } = stage.die.value;
  const fresh = seat === null || (actions.roll && seat !== state.turn?.seat);
  const colour = (fresh ? state.turn?.seat : seat) ?? 0;
  return (
    <div class={`big-die ${seatClass(state, colour)} ${actions.roll || actions.pick ? "ready" : ""}`}>
      {/* Roll, below it, is the same button for a keyboard or a screen reader. */}
      <button type="button" tabIndex={-1} aria-hidden="true" onClick={actions.tap}>
        {fresh ? <Die face={0} /> : <StageDie stage={stage} seats={state.seats} />}
      </button>
      <Button
        kind="quiet"
        icon="eye"
        onClick={() => {
          dieOnlyIn.value = "";
        }}
      >
        {t("show_board")}
      </Button>
    </div>
  );
}
