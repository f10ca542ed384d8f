import { useState } from "preact/hooks";
import { giveUpSeat } from "../online/seat";
import { Button, Empty } from "../ui";
import { Confirm } from "../ui/Confirm";
import { explain } from "./attempt";
import { t } from "./text";

/** Stands before recovery, and not inside it, so that a mistyped code never costs a seat. */
export function SeatHeld({ match }: { match: string }) {
  const [asking, setAsking] = useState(false);
  return (
    <section class="card">
      <Empty icon="die" title={t("seat")} text={t("seat.text")}>
        <Button kind="primary" href={`#/match/${match}`}>
          {t("seat.return")}
        </Button>
        <Button icon="leave" onClick={() => setAsking(true)}>
          {t("seat.leave")}
        </Button>
      </Empty>
      {asking && (
        <Confirm
          title={t("seat.leave")}
          action={t("seat.leave")}
          danger
          run={giveUpSeat}
          explain={explain}
          onClose={() => setAsking(false)}
        >
          <p>{t("seat.leave.text")}</p>
        </Confirm>
      )}
    </section>
  );
}
