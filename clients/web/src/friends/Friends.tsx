import { useEffect, useState } from "preact/hooks";
import { Pending } from "../accounts/loaded";
import { token } from "../app/api";
import { useLinkBase } from "../app/linkBase";
import { playerName } from "../i18n/names";
import { QrCode } from "../online/Invite";
import { Connecting } from "../online/Ready";
import { socket } from "../online/session";
import { Button, copyText, Empty, Failure, IconButton, Page, Switch, shareLink } from "../ui";
import { Confirm } from "../ui/Confirm";
import { ActionButton } from "./ActionButton";
import { FriendRow } from "./FriendRow";
import { ChallengeCards, RequestCards } from "./Invitations";
import { OwnTerms } from "./OwnTerms";
import { PersonRow } from "./PersonRow";
import { act, explain, type Friend, list, type Person, useAttempt, useFriends } from "./state";
import { t } from "./text";
import "../online/online.css";

export default function Friends() {
  useEffect(() => socket.open(), []);
  const found = useFriends();
  const error = list.error.value;
  return (
    <Page title={t("friends")} wide>
      {!token.value && <Connecting />}
      {token.value && !found && (
        <Pending loaded={{ failure: error ? explain(error) : "", retry: list.read }} />
      )}
      {found && (
        <>
          <ul class="waiting-list">
            <ChallengeCards />
            <RequestCards all />
          </ul>
          <div class="friends">
            <People friends={found.friends} asked={found.asked} />
            <div class="stack">
              <FriendLink code={found.code} />
              <Privacy hidden={found.hidden} />
            </div>
          </div>
        </>
      )}
    </Page>
  );
}

function People({ friends, asked }: { friends: Friend[]; asked: Person[] }) {
  const [removing, setRemoving] = useState<Friend | null>(null);
  const removal = ({ name }: Friend) => t("remove_name", { name: playerName(name) });
  return (
    <section class="card stack">
      {friends.length > 0 && <OwnTerms />}
      {friends.length + asked.length ? (
        <ul class="plain-list">
          {friends.map((friend) => (
            <FriendRow key={friend.id} friend={friend}>
              <IconButton icon="close" label={removal(friend)} onClick={() => setRemoving(friend)} />
            </FriendRow>
          ))}
          {asked.map((person) => (
            <PersonRow key={person.id} person={person} detail={t("standing.asked")}>
              <ActionButton run={() => act("DELETE", `friends/${person.id}`)}>{t("withdraw")}</ActionButton>
            </PersonRow>
          ))}
        </ul>
      ) : (
        <Empty icon="people" title={t("none")} text={t("none.text")}>
          <Button href="#/history">{t("history")}</Button>
        </Empty>
      )}
      {removing && (
        <Confirm
          title={removal(removing)}
          action={t("remove")}
          danger
          explain={explain}
          run={() => act("DELETE", `friends/${removing.id}`)}
          onClose={() => setRemoving(null)}
        >
          <p>{t("remove.text")}</p>
        </Confirm>
      )}
    </section>
  );
}

function FriendLink({ code }: { code: string }) {
  const base = useLinkBase();
  const link = base ? `${base}#/friends/link/${code}` : "";
  const sharing = "share" in navigator;
  return (
    <section class="invite baize">
      <h2>{t("link")}</h2>
      <p class="small">{t("link.text")}</p>
      <div class="qr">{link && <QrCode text={link} label={t("link.qr")} />}</div>
      <Button
        kind="primary"
        icon={sharing ? "share" : "copy"}
        disabled={!link}
        onClick={() => (sharing ? shareLink(link, t("link.share_text")) : copyText(link))}
      >
        {t(sharing ? "link.share" : "link.copy")}
      </Button>
      <input
        class="input"
        dir="ltr"
        readOnly
        aria-label={t("link")}
        value={link}
        onFocus={(event) => event.currentTarget.select()}
      />
    </section>
  );
}

function Privacy({ hidden }: { hidden: boolean }) {
  const { failure, attempt } = useAttempt();
  const [renewing, setRenewing] = useState(false);
  return (
    <section class="card stack">
      <Switch
        label={t("hide")}
        hint={t("hide.text")}
        value={hidden}
        onChange={(hidden) => attempt(() => act("PATCH", "friends", { hidden }))}
      />
      <Failure text={failure} />
      <div class="even">
        <Button href="#/notifications">{t("notifications")}</Button>
        <Button onClick={() => setRenewing(true)}>{t("link.renew")}</Button>
      </div>
      {renewing && (
        <Confirm
          title={t("link.renew")}
          action={t("link.renew")}
          explain={explain}
          run={() => act("PATCH", "friends", { new_code: true })}
          onClose={() => setRenewing(false)}
        >
          <p>{t("link.renew.text")}</p>
        </Confirm>
      )}
    </section>
  );
}
