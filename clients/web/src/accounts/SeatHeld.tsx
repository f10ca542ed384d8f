import { GiveUpSeat } from "../online/GiveUpSeat";
import { Button, Empty } from "../ui";
import { t } from "./text";

/** Stands before recovery, and not inside it, so that a mistyped code never costs a seat. */
export function SeatHeld({ match }: { match: string }) {
  return (
    <section class="card">
      <Empty icon="die" title={t("seat")} text={t("seat.text")}>
        <Button kind="primary" href={`#/match/${match}`}>
          {t("seat.return")}
        </Button>
        <GiveUpSeat match={match} />
      </Empty>
    </section>
  );
}
