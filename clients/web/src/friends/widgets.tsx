/** Friends on other screens. Importing this puts them there. */

import "../notifications/widgets";
import { fillSlot, whenShown } from "../app/slots";
import { fillWaiting } from "../home/Waiting";
import { textsLoaded } from "../i18n";
import { Button } from "../ui";
import { ChallengeCards, RequestCards } from "./Invitations";
import { invitations } from "./state";
import { t } from "./text";

function FriendsLink() {
  return (
    invitations.data.value && (
      <Button kind="quiet" icon="people" href="#/friends">
        {t("friends")}
      </Button>
    )
  );
}

textsLoaded().then(() => {
  fillWaiting("challenges", ChallengeCards);
  fillWaiting("requests", () => <RequestCards />);
  fillSlot("links", FriendsLink);
  fillSlot(
    "home",
    whenShown(() => import("./HomeFriends")),
  );
});
