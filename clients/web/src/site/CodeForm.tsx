import { useState } from "preact/hooks";
import { ApiError, api, token } from "../app/api";
import { navigate } from "../app/router";
import { siteName } from "../app/site";
import type { Admitted } from "../protocol";
import { explain } from "../safety/words";
import { Button, Failure } from "../ui";
import { useAttempt } from "../ui/attempt";
import { t } from "./text";

const inWords = (error: unknown) =>
  error instanceof ApiError && error.code === "not_invited" ? t("invitation.wrong") : explain(error);

/** A link's code waits for a tap, so that a preview of the link spends nothing. */
export function CodeForm({ given }: { given?: string }) {
  const [code, setCode] = useState(given ?? "");
  const { running, failure, onSubmit } = useAttempt(inWords);

  async function enter(): Promise<void> {
    token.value = (await api<Admitted>("site/enter", { body: { code } })).token;
    if (given !== undefined) navigate("/", { replace: true });
    // Whatever the screen asked for as a stranger was refused.
    else location.reload();
  }

  return (
    <form class="card stack" onSubmit={onSubmit(enter)}>
      <h2>{t("invitation.only", { site: siteName() })}</h2>
      <label class="field">
        <span class="field-label">{t("invitation.code")}</span>
        <input
          class="input"
          dir="ltr"
          required
          maxLength={200}
          autocomplete="off"
          spellcheck={false}
          value={code}
          onInput={(event) => setCode(event.currentTarget.value)}
        />
      </label>
      <Failure text={failure} />
      <Button kind="primary" submit busy={running}>
        {t("invitation.enter")}
      </Button>
      <Button kind="quiet" href="#/recover">
        {t("invitation.member")}
      </Button>
    </form>
  );
}
