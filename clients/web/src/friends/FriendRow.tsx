import type { ComponentChildren } from "preact";
import { notify } from "../app/notices";
import { playerName } from "../i18n/names";
import { Button, IconButton } from "../ui";
import { ActionButton } from "./ActionButton";
import { PersonRow } from "./PersonRow";
import { act, challenges, type Friend } from "./state";
import { ownTerms } from "./terms";
import { t } from "./text";

export function FriendRow({ friend, children }: { friend: Friend; children?: ComponentChildren }) {
  const { record, presence, match } = friend;
  const name = playerName(friend.name);
  const open = challenges().find((each) => each.friend.id === friend.id);
  const detail = [t(`presence.${presence}`), record.played > 0 && t("record", record)]
    .filter(Boolean)
    .join(" · ");

  async function challenge(): Promise<void> {
    await act("POST", "challenges", { player: friend.id, ...ownTerms() });
    notify(t("you_challenged", { name }));
  }

  return (
    <PersonRow person={friend} detail={detail} online={presence !== "offline"}>
      {match && <IconButton icon="eye" label={t("watch", { name })} href={`#/match/${match}`} />}
      {open ? (
        <Button icon="clock" href={`#/challenge/${open.id}`}>
          {t(open.sent ? "challenged" : "answer")}
        </Button>
      ) : (
        <ActionButton
          kind={presence === "online" ? "primary" : undefined}
          icon="die"
          label={t("challenge_name", { name })}
          run={challenge}
        >
          {t("challenge")}
        </ActionButton>
      )}
      {children}
    </PersonRow>
  );
}
