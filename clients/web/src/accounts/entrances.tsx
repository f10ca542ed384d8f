/** The ways into the account from the rest of the page. */

import { useState } from "preact/hooks";
import { fillSlot } from "../app/slots";
import { formatNumber, textsLoaded } from "../i18n";
import { Button, Icon, IconButton } from "../ui";
import { followAccount, me } from "./account";
import { CheckIn, Coin } from "./CheckIn";
import { Rename } from "./Rename";
import { ReportButton } from "./Report";
import { sendKeptReports } from "./reports";
import { t } from "./text";
import "./entrances.css";

export async function openEntrances(): Promise<void> {
  followAccount();
  sendKeptReports();
  await textsLoaded();
  fillSlot("header", Purse);
  fillSlot("home", HomeCheckIn);
  fillSlot("identity", PlayingAs);
  fillSlot("links", ReportButton);
  fillSlot("settings", AccountLinks);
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

function PlayingAs() {
  const [editing, setEditing] = useState(false);
  const name = me.value?.name;
  return (
    <div class="playing-as">
      {name && (
        <>
          <Icon name="person" />
          <span class="soft">{t("playing_as")}</span>
          <bdi class="name">{name}</bdi>
          <IconButton icon="edit" label={t("rename")} onClick={() => setEditing(true)} />
        </>
      )}
      {editing && <Rename onClose={() => setEditing(false)} />}
    </div>
  );
}

function AccountLinks() {
  return (
    <section class="card stack">
      <h2>{t("account")}</h2>
      <div class="row">
        <Button icon="person" href="#/profile">
          {t("profile")}
        </Button>
        <Button icon="coin" href="#/shop">
          {t("shop")}
        </Button>
        <Button icon="key" href="#/recover">
          {t("recover")}
        </Button>
      </div>
    </section>
  );
}
