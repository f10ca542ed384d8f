import { Button, Icon } from "../ui";
import { FriendRow } from "./FriendRow";
import { OwnTerms } from "./OwnTerms";
import { useFriends } from "./state";
import { t } from "./text";

const SHOWN = 3;

export default function HomeFriends() {
  const friends = useFriends()?.friends;
  if (!friends?.length) return null;
  return (
    <section class="card stack">
      <div class="row spread">
        <h2>{t("friends")}</h2>
        <Button kind="quiet" href="#/friends">
          {t("all_friends")}
          <Icon name="next" />
        </Button>
      </div>
      <OwnTerms />
      <ul class="plain-list">
        {friends.slice(0, SHOWN).map((friend) => (
          <FriendRow key={friend.id} friend={friend} />
        ))}
      </ul>
    </section>
  );
}
