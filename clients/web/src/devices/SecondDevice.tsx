/** The device that joins an account: it gives the code, and shows a number until the first device has confirmed it. */

import { useEffect, useState } from "preact/hooks";
import type { Me } from "../accounts/account";
import { atStake, Replace } from "../accounts/Replace";
import { SeatHeld } from "../accounts/SeatHeld";
import { api, token } from "../app/api";
import { notify } from "../app/notices";
import { navigate, type ScreenProps } from "../app/router";
import { stored } from "../app/storage";
import { t as common } from "../app/text";
import { holdsSeat } from "../online/seat";
import { seatedIn } from "../online/session";
import { Button, Failure, Page } from "../ui";
import { Digits, DigitsField } from "./Digits";
import { explain, useAttempt, useStage } from "./link";
import { t } from "./text";

interface Claim {
  code: string;
  token: string;
  number: string;
}

/** Kept, because a code can be claimed only once and a phone may reload the page meanwhile. */
const claim = stored<Claim | null>("device_link", 1, null);

export default function SecondDevice({ query }: ScreenProps) {
  const [code, setCode] = useState(query.get("code") ?? "");
  const [question, setQuestion] = useState<Me | null>(null);
  const [lapsed, setLapsed] = useState(false);
  const { running, failure, onSubmit } = useAttempt();
  const match = seatedIn.value;
  useEffect(() => void holdsSeat(), []);

  async function spendCode(): Promise<void> {
    claim.value = { code, ...(await api<Omit<Claim, "code">>("device-link/claim", { body: { code } })) };
  }

  // The question comes before the code is spent, so that saying no costs nothing.
  async function begin(): Promise<void> {
    setLapsed(false);
    if (await holdsSeat()) return;
    const account = await atStake();
    if (account) setQuestion(account);
    else await spendCode();
  }

  return (
    <Page title={t("sign_in")} back="#/profile">
      {match ? (
        <SeatHeld match={match} />
      ) : claim.value ? (
        <Waiting {...claim.value} onLapse={() => setLapsed(true)} />
      ) : (
        <form class="card stack" onSubmit={onSubmit(begin)}>
          <p>{t("sign_in.text")}</p>
          <DigitsField label={t("code")} value={code} onChange={setCode} />
          <Failure text={lapsed ? t("not_confirmed") : failure} />
          <Button kind="primary" big submit busy={running}>
            {t("sign_in.go")}
          </Button>
        </form>
      )}
      {question && (
        <Replace account={question} run={spendCode} explain={explain} onClose={() => setQuestion(null)} />
      )}
    </Page>
  );
}

function Waiting({ code, token: offered, number, onLapse }: Claim & { onLapse: () => void }) {
  const stage = useStage(code, offered);
  const forget = () => {
    claim.value = null;
  };
  useEffect(() => {
    if (stage === "lapsed") onLapse();
    if (stage === "confirmed") {
      // An account with no email refuses, and is simply left behind.
      if (token.peek()) api("me/sign-out", { method: "POST", authorised: true }).catch(() => {});
      token.value = offered;
      navigate("/profile", { replace: true });
      notify(t("signed_in"));
    }
    if (stage === "lapsed" || stage === "confirmed") forget();
  }, [stage]);
  return (
    <section class="invite baize" role="status">
      <h2>{t("type_this")}</h2>
      <Digits digits={number} />
      <p class="small">{t("type_this.text")}</p>
      <Button onClick={forget}>{common("cancel")}</Button>
    </section>
  );
}
