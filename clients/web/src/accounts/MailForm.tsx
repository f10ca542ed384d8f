import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { api } from "../app/api";
import { notify } from "../app/notices";
import { replaceQuery } from "../app/router";
import { language } from "../i18n";
import { Button, Failure } from "../ui";
import { useAttempt } from "./attempt";
import { t } from "./text";

interface MailFormProps {
  purpose: "link" | "recover";
  query: URLSearchParams;
  answer: (email: string, code: string) => Promise<unknown>;
}

const PATHS = { link: "/profile", recover: "/recover" };

/**
 * Asks for an address, then for the code that was mailed to it. The URL holds the address and the code's expiry,
 * because a phone often reloads the page while its owner reads the mail.
 */
export function MailForm({ purpose, query, answer }: MailFormProps) {
  const [typed, setTyped] = useState(query.get("email") ?? "");
  const [code, setCode] = useState("");
  const until = Number(query.get("until"));
  const minutes = useMemo(() => Math.ceil((until - Date.now()) / 60_000), [until]);
  const sent = minutes > 0;
  const email = sent ? (query.get("email") ?? "") : typed;
  const { running, failure, attempt, onSubmit } = useAttempt();
  const codeField = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => codeField.current?.focus(), [until]);

  async function ask(): Promise<void> {
    const linking = purpose === "link";
    const { expires_in } = await api<{ expires_in: number }>(linking ? "me/email" : "recovery", {
      body: { email, language: language.value },
      authorised: linking,
    });
    setCode("");
    replaceQuery(
      PATHS[purpose],
      new URLSearchParams({ email, until: String(Date.now() + expires_in * 1000) }),
    );
  }

  if (!sent) {
    // The server judges the address: a browser's own check refuses those in other scripts.
    return (
      <form key="email" class="stack" noValidate onSubmit={onSubmit(ask)}>
        <p class="soft">{t(`${purpose}.text`)}</p>
        <div class="ask">
          <label class="field">
            <span class="field-label">{t("email")}</span>
            <input
              class="input"
              type="email"
              dir="ltr"
              autocomplete="email"
              maxLength={320}
              value={email}
              onInput={(event) => setTyped(event.currentTarget.value)}
            />
          </label>
          <Button kind="primary" submit busy={running}>
            {t("mail.send")}
          </Button>
        </div>
        <Failure text={failure} />
      </form>
    );
  }
  return (
    <form key="code" class="stack" onSubmit={onSubmit(() => answer(email, code))}>
      <p class="anywhere" role="status">
        {t(`mail.sent.${purpose}`, { email: email.trim(), minutes })}
      </p>
      <div class="ask">
        <label class="field">
          <span class="field-label">{t("code")}</span>
          <input
            ref={codeField}
            class="input mail-code"
            dir="ltr"
            inputMode="numeric"
            autocomplete="one-time-code"
            maxLength={40}
            value={code}
            onInput={(event) => setCode(event.currentTarget.value)}
          />
        </label>
        <Button kind="primary" submit busy={running}>
          {t(purpose === "link" ? "link.confirm" : "recover.go")}
        </Button>
      </div>
      <Failure text={failure} />
      <div class="row">
        <Button icon="repeat" onClick={() => attempt(() => ask().then(() => notify(t("mail.resent"))))}>
          {t("mail.resend")}
        </Button>
        <Button kind="quiet" onClick={() => attempt(() => replaceQuery(PATHS[purpose], ""))}>
          {t("mail.other")}
        </Button>
      </div>
    </form>
  );
}
