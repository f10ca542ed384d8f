import { useEffect, useState } from "preact/hooks";
import { Pending } from "../accounts/loaded";
import { api } from "../app/api";
import { navigate, type ScreenProps } from "../app/router";
import { t as common } from "../app/text";
import { language } from "../i18n";
import { socket } from "../online/session";
import { RulesSummary } from "../setup";
import { Button, Empty, Page } from "../ui";
import { ChallengeAnswers, challengeTitle } from "./Invitations";
import { challenges, explain, invitations } from "./state";
import { isSlow } from "./terms";
import { t } from "./text";

export default function ChallengeScreen({ params: { id = "" } }: ScreenProps) {
  useEffect(() => socket.open(), []);
  const challenge = challenges().find((each) => each.id === id);
  const error = invitations.error.value;
  const lapses = new Intl.DateTimeFormat(`${language.value}-u-nu-latn`, {
    weekday: "long",
    hour: "numeric",
    minute: "2-digit",
  });
  return (
    <Page title={challenge ? common(`game.${challenge.game}`) : t("a_challenge")}>
      {challenge ? (
        <section class="card stack">
          <h2 class="person-words">{challengeTitle(challenge)}</h2>
          <RulesSummary
            setup={{ ...challenge, players: 2, status: "waiting", slow: isSlow(challenge.turn_seconds) }}
          />
          <p class="soft small">{t("lapses", { time: lapses.format(challenge.expires) })}</p>
          <div class="even">
            <ChallengeAnswers challenge={challenge} />
          </div>
        </section>
      ) : invitations.data.value ? (
        <Over id={id} />
      ) : (
        <Pending loaded={{ failure: error ? explain(error) : "", retry: invitations.read }} />
      )}
    </Page>
  );
}

/** An accepted challenge has become the match of the same id. One that has only just come is not in the list yet. */
function Over({ id }: { id: string }) {
  const [over, setOver] = useState(false);
  useEffect(() => {
    let wanted = true;
    invitations
      .read()
      .then(() => api(`matches/${id}`))
      .then(
        () => wanted && navigate(`/match/${id}`, { replace: true }),
        () => setOver(true),
      );
    return () => {
      wanted = false;
    };
  }, [id]);
  if (!over) return <Pending loaded={{ retry: invitations.read }} />;
  return (
    <Empty icon="clock" title={t("over")} text={t("over.text")}>
      <Button kind="primary" icon="people" href="#/friends">
        {t("friends")}
      </Button>
    </Empty>
  );
}
