import { useEffect, useState } from "preact/hooks";
import { api, token } from "../app/api";
import { notify } from "../app/notices";
import { navigate, type ScreenProps } from "../app/router";
import { playerName } from "../i18n/names";
import { holdsSeat } from "../online/seat";
import { seatedIn } from "../online/session";
import { Button, Empty, Failure, Page } from "../ui";
import { keep, type Me } from "./account";
import { useAttempt } from "./attempt";
import { Pending, useMail } from "./loaded";
import { MailForm } from "./MailForm";
import { atStake, Replace } from "./Replace";
import { SeatHeld } from "./SeatHeld";
import { t } from "./text";
import "./screens.css";

type Proof = { key: string } | { email: string; code: string };

async function recover(proof: Proof): Promise<void> {
  const found = await api<{ token: string; me: Me }>("recovery/confirm", {
    body: { ...proof, sign_out: true },
    authorised: true,
  });
  token.value = found.token;
  keep(found.token, found.me);
  navigate("/profile", { replace: true });
  notify(t("recover.done", { name: playerName(found.me.name) }));
}

export default function Recover({ query }: ScreenProps) {
  const key = query.get("key");
  const mail = useMail();
  const match = seatedIn.value;
  const free = mail.data && !match;
  useEffect(() => void holdsSeat(), []);
  const { running, failure, attempt } = useAttempt();
  const [question, setQuestion] = useState<{ account: Me; proof: Proof } | null>(null);

  // The question comes before the code is spent, so that saying no costs nothing.
  async function begin(proof: Proof): Promise<void> {
    if (await holdsSeat()) return;
    const account = await atStake();
    if (account) setQuestion({ account, proof });
    else await recover(proof);
  }

  return (
    <Page title={t("recover")} back="#/profile">
      {mail.data === undefined && <Pending loaded={mail} />}
      {mail.data === false && (
        <Empty icon="key" title={t("error.mail_off")} text={t("recover.off")}>
          <Button icon="phone" href="#/sign-in">
            {t("device.sign_in")}
          </Button>
        </Empty>
      )}
      {mail.data && match && <SeatHeld match={match} />}
      {free && key && (
        <section class="card stack">
          {/* Nothing is sent until the button is pressed: mail scanners open links and run their scripts. */}
          <Empty icon="key" title={t("recover.here")} text={t("recover.here.text")}>
            <Button kind="primary" big busy={running} onClick={() => attempt(() => begin({ key }))}>
              {t("recover.go")}
            </Button>
          </Empty>
          <Failure text={failure} />
          {failure && <Button href="#/recover">{t("recover.anew")}</Button>}
        </section>
      )}
      {free && !key && (
        <section class="card stack">
          <MailForm purpose="recover" query={query} answer={(email, code) => begin({ email, code })} />
        </section>
      )}
      {free && question && (
        <Replace
          account={question.account}
          run={() => recover(question.proof)}
          onClose={() => setQuestion(null)}
        />
      )}
    </Page>
  );
}
