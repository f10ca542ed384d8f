/** Where a friend link leads, and a row of the history. */

import { useEffect, useState } from "preact/hooks";
import { api } from "../app/api";
import { navigate, type ScreenProps } from "../app/router";
import { Slot } from "../app/slots";
import { Avatar } from "../boards/Avatar";
import { playerName } from "../i18n/names";
import { Connecting } from "../online/Ready";
import { socket } from "../online/session";
import { Button, Empty, Failure, Loading, Page } from "../ui";
import { OpponentList, useOpponents } from "./Opponents";
import { act, explain, type Person, useAttempt } from "./state";
import { t } from "./text";

export default function AddFriend({ params: { by, key = "" } }: ScreenProps) {
  return (
    <Page title={t("add")} back="#/friends">
      <section class="card stack">
        {by === "met" ? <FromMatch match={key} /> : <FromLink code={key} />}
      </section>
    </Page>
  );
}

function Refused({ text }: { text: string }) {
  return (
    <Empty icon="people" title={t("cannot_add")} text={text}>
      <Button href="#/friends">{t("friends")}</Button>
    </Empty>
  );
}

function FromMatch({ match }: { match: string }) {
  const { people, error } = useOpponents(match);
  if (people?.length) return <OpponentList match={match} people={people} />;
  return people || error ? <Refused text={people ? t("nobody_left") : explain(error)} /> : <Loading />;
}

function FromLink({ code }: { code: string }) {
  const [{ owner, error }, setFound] = useState<{ owner?: Person; error?: unknown }>({});
  const { running, failure, attempt } = useAttempt();
  const open = socket.status.value === "open";
  useEffect(() => socket.open(), []);
  useEffect(() => {
    api<Person>(`friend-links/${code}`).then(
      (owner) => setFound({ owner }),
      (error) => setFound({ error }),
    );
  }, [code, open]);

  if (!open) return <Connecting />;
  if (!owner) return error ? <Refused text={explain(error)} /> : <Loading />;
  const name = playerName(owner.name);

  async function add(): Promise<void> {
    await act("POST", "friends", { code });
    navigate("/friends", { replace: true });
  }

  return (
    <>
      <div class="link-owner">
        <span class="person-face">
          <Avatar player={{ id: owner.id, bot: false }} />
        </span>
        <h2>
          <bdi>{name}</bdi>
        </h2>
        <p class="soft">{t("add.text")}</p>
      </div>
      <Slot name="identity" />
      <Failure text={failure} />
      <Button kind="primary" big icon="plus" busy={running} onClick={() => attempt(add)}>
        {t("add")}
      </Button>
    </>
  );
}
