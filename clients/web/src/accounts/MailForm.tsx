import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { api } from "../app/api";
import { notify } from "../app/notices";
import { language } from "../i18n";
import { Button, Failure } from "../ui";
import { useAttempt } from "./attempt";
import { t } from "./text";

interface MailFormProps {
  purpose: "link" | "recover";
  answer: (email: string, code: string) => Promise<unknown>;
}

/** Asks for an address, then for the code that was mailed to it. */
export function MailForm({ purpose, answer }: MailFormProps) {
  const [email, setEmail] = useState("");
  const [code, setCode] = useState("");
  const [minutes, setMinutes] = useState(0);
  const { failure, attempt, onSubmit } = useAttempt();
  const codeField = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => codeField.current?.focus(), [minutes]);

  async function ask(): Promise<void> {
    const linking = purpose === "link";
    const { expires_in } = await api<{ expires_in: number }>(linking ? "me/email" : "recovery", {
      body: { email, language: language.value },
      authorised: linking,
    });
    setCode("");
    setMinutes(Math.ceil(expires_in / 60));
  }

  if (!minutes) {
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
              onInput={(event) => setEmail(event.currentTarget.value)}
            />
          </label>
          <Button kind="primary" submit>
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
        <Button kind="primary" submit>
          {t(purpose === "link" ? "link.confirm" : "recover.go")}
        </Button>
      </div>
      <Failure text={failure} />
      <div class="row">
        <Button icon="repeat" onClick={() => attempt(() => ask().then(() => notify(t("mail.resent"))))}>
          {t("mail.resend")}
        </Button>
        <Button kind="quiet" onClick={() => attempt(async () => setMinutes(0))}>
          {t("mail.other")}
        </Button>
      </div>
    </form>
  );
}
