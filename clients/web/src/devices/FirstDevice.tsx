/** The device that is signed in: it shows a code, and then confirms the device that used it. */

import { useEffect, useState } from "preact/hooks";
import { refresh } from "../accounts/account";
import { api, token } from "../app/api";
import { useLinkBase } from "../app/linkBase";
import { notify } from "../app/notices";
import { goBack, replaceQuery, type ScreenProps } from "../app/router";
import { t as common } from "../app/text";
import { QrCode } from "../online/Invite";
import { Button, Empty, Failure, Loading, Page } from "../ui";
import { Digits, DigitsField } from "./Digits";
import { useAttempt, useStage } from "./link";
import { t } from "./text";

export default function FirstDevice({ query }: ScreenProps) {
  const code = query.get("code");
  const { running, failure, attempt } = useAttempt();

  async function offer(): Promise<void> {
    await refresh();
    const offered = await api<{ code: string }>("me/device-link", { method: "POST", authorised: true });
    replaceQuery("/add-device", `code=${offered.code}`);
  }

  useEffect(() => void (code || attempt(offer)), [code]);
  return (
    <Page title={t("add")} back="#/profile">
      {code && !running && !failure && <Offered key={code} code={code} again={() => attempt(offer)} />}
      {running && <Loading />}
      {failure && <Lapsed text={failure} again={() => attempt(offer)} />}
    </Page>
  );
}

function Lapsed({ text, again }: { text: string; again: () => void }) {
  return (
    <Empty icon="clock" title={t("not_added")} text={text}>
      <Button kind="primary" icon="repeat" onClick={again}>
        {t("new_code")}
      </Button>
    </Empty>
  );
}

function Offered({ code, again }: { code: string; again: () => void }) {
  const stage = useStage(code, token.value ?? "");
  const base = useLinkBase();
  const [number, setNumber] = useState("");
  const { running, failure, attempt, onSubmit } = useAttempt();

  async function answer(step: "confirm" | "cancel"): Promise<void> {
    await api(`me/device-link/${step}`, { body: { code, number }, authorised: true });
    if (step === "confirm") notify(t("added"));
    goBack("/profile");
  }

  if (!stage) return <Loading />;
  if (stage === "lapsed") return <Lapsed text={failure || t("expired")} again={again} />;
  if (stage === "confirmed") return <Empty icon="check" title={t("added")} />;
  if (stage === "offered") {
    return (
      <section class="invite baize">
        <h2>{t("scan")}</h2>
        <div class="qr">{base && <QrCode text={`${base}#/sign-in?code=${code}`} label={t("qr")} />}</div>
        <p class="small">{t("scan.text")}</p>
        <Digits digits={code} />
        <p class="small">{t("scan.lasts")}</p>
      </section>
    );
  }
  return (
    <form class="card stack" onSubmit={onSubmit(() => answer("confirm"))}>
      <h2>{t("confirm")}</h2>
      <p role="alert">{t("confirm.text")}</p>
      <DigitsField label={t("number")} value={number} onChange={setNumber} />
      <Failure text={failure} />
      <div class="even">
        <Button onClick={() => attempt(() => answer("cancel"))}>{common("cancel")}</Button>
        <Button kind="primary" submit busy={running}>
          {t("confirm.go")}
        </Button>
      </div>
    </form>
  );
}
