/** Challenges and friend requests, each with its answers. */

import { notify } from "../app/notices";
import { address, navigate } from "../app/router";
import { WaitingCard } from "../home/Waiting";
import { playerName } from "../i18n/names";
import { ActionButton } from "./ActionButton";
import { act, type Challenge, challenges, invitations } from "./state";
import { describe } from "./terms";
import { t } from "./text";

const REQUESTS_AT_HOME = 2;

async function accept({ id, friend }: Challenge): Promise<void> {
  const { match } = await act<{ match: string | null }>("POST", `challenges/${id}/accept`);
  const onItsScreen = address.peek().startsWith("/challenge/");
  if (!match) {
    notify(t("returned", { name: playerName(friend.name) }));
    if (onItsScreen) navigate("/friends", { replace: true });
  } else if (address.peek() !== `/match/${match}`) navigate(`/match/${match}`, { replace: onItsScreen });
}

async function decline({ id }: Challenge): Promise<void> {
  await act("DELETE", `challenges/${id}`);
  if (address.peek() === `/challenge/${id}`) navigate("/", { replace: true });
}

export function ChallengeAnswers({ challenge }: { challenge: Challenge }) {
  return (
    <>
      <ActionButton run={() => decline(challenge)}>{t(challenge.sent ? "withdraw" : "decline")}</ActionButton>
      {!challenge.sent && (
        <ActionButton kind="primary" run={() => accept(challenge)}>
          {t("accept")}
        </ActionButton>
      )}
    </>
  );
}

export function challengeTitle({ sent, friend }: Challenge): string {
  return t(sent ? "you_challenged" : "challenges_you", { name: playerName(friend.name) });
}

export function ChallengeCards() {
  const cards = challenges().sort((a, b) => Number(a.sent) - Number(b.sent));
  return (
    <>
      {cards.map((challenge) => (
        <WaitingCard
          key={challenge.id}
          icon={challenge.sent ? "clock" : "die"}
          urgent={!challenge.sent}
          title={challengeTitle(challenge)}
          detail={
            <a class="terms-link" href={`#/challenge/${challenge.id}`}>
              {describe(challenge)}
            </a>
          }
        >
          <ChallengeAnswers challenge={challenge} />
        </WaitingCard>
      ))}
    </>
  );
}

export function RequestCards({ all }: { all?: boolean }) {
  const requests = invitations.data.value?.requests ?? [];
  if (!all && requests.length > REQUESTS_AT_HOME) {
    return <WaitingCard icon="people" title={t("requests", { count: requests.length })} href="#/friends" />;
  }
  return (
    <>
      {requests.map(({ id, name }) => (
        <WaitingCard key={id} icon="people" title={t("asks_you", { name: playerName(name) })}>
          <ActionButton run={() => act("DELETE", `friends/${id}`)}>{t("decline")}</ActionButton>
          <ActionButton kind="primary" run={() => act("POST", "friends", { player: id })}>
            {t("accept")}
          </ActionButton>
        </WaitingCard>
      ))}
    </>
  );
}
