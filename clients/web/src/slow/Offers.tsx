import { useState } from "preact/hooks";
import { WaitingCard } from "../home/Waiting";
import { timeSpan } from "../i18n/spans";
import type { OpenOffers } from "../protocol";
import { playersText, ruleTags } from "../setup/words";
import { Button } from "../ui";
import { t } from "./text";
import { company } from "./words";
import "./slow.css";

const SHOWN_FIRST = 3;

/** Each leads to its invitation, which shows the rules before it takes a seat. */
export function Offers({ offers }: Pick<OpenOffers, "offers">) {
  const [all, setAll] = useState(false);
  if (offers.length === 0) return null;
  return (
    <>
      <h2>{t("offers")}</h2>
      <ul class="waiting-list slow-offers">
        {offers.slice(0, all ? undefined : SHOWN_FIRST).map((offer) => (
          <WaitingCard
            key={offer.match}
            icon="person"
            title={company(offer)}
            detail={[
              playersText(offer.players),
              t("per_turn", { time: timeSpan(offer.turn_seconds) }),
              ...ruleTags(offer),
            ].join(" · ")}
            href={`#/join/${offer.code}`}
          />
        ))}
      </ul>
      {!all && offers.length > SHOWN_FIRST && (
        <Button kind="quiet" onClick={() => setAll(true)}>
          {t("offers.more")}
        </Button>
      )}
      <h2>{t("own")}</h2>
    </>
  );
}
