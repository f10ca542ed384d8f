/** The account's widgets on other screens: the purse, the daily check-in, "Playing as" and links. */

import { fillSlot, whenShown } from "../app/slots";
import { t } from "../app/text";
import { formatNumber, textsLoaded } from "../i18n";
import { Button, IconButton } from "../ui";
import { followAccount, me } from "./account";
import { CheckIn, Coin } from "./CheckIn";
import { ReportButton } from "./ReportButton";
import { sendKeptReports } from "./reports";
import "./widgets.css";

export async function addWidgets(): Promise<void> {
  followAccount();
  sendKeptReports();
  await textsLoaded();
  fillSlot("header", Purse);
  fillSlot("home", HomeCheckIn);
  fillSlot(
    "identity",
    whenShown(() => import("./PlayingAs")),
  );
  fillSlot("links", ReportButton);
  fillSlot(
    "settings",
    whenShown(() => import("./AccountLinks")),
  );
}

function Purse() {
  const coins = me.value?.coins;
  return (
    <>
      {coins !== undefined && (
        <Button kind="quiet" class="purse" href="#/shop" label={t("purse", { count: coins })}>
          <Coin />
          {formatNumber(coins, { notation: "compact" })}
        </Button>
      )}
      <IconButton icon="person" label={t("profile")} href="#/profile" />
    </>
  );
}

function HomeCheckIn() {
  return <CheckIn shopLink />;
}
