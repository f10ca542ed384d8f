/** Importing this puts the player's own tournaments above the games, and the operator's public ones below. */

import { fillSlot } from "../app/slots";
import { fillWaiting } from "../home/Waiting";
import { textsLoaded } from "../i18n";
import { SummaryCards, useOwn, usePublic } from "./summaries";

function Own() {
  return <SummaryCards summaries={useOwn().filter(({ status }) => status !== "finished")} />;
}

function Public() {
  return (
    <ul class="waiting-list">
      <SummaryCards summaries={usePublic().open} />
    </ul>
  );
}

textsLoaded().then(() => {
  fillWaiting("tournaments", Own);
  fillSlot("home", Public);
});
