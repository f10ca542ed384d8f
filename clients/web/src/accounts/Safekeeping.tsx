import { useState } from "preact/hooks";
import { api } from "../app/api";
import { notify } from "../app/notices";
import { t as common } from "../app/text";
import { Button, Icon } from "../ui";
import { Confirm } from "../ui/Confirm";
import { change, type Me, refresh } from "./account";
import { explain } from "./attempt";
import { useMail } from "./loaded";
import { MailForm } from "./MailForm";
import { t } from "./text";

/** What clearing the browser would lose, and the email address that guards against it. */
export function Safekeeping({ account: { email } }: { account: Me }) {
  const mail = useMail().data;
  /** The address that the player is replacing. Once the account has another, the form has done its work. */
  const [replacing, setReplacing] = useState<string | null>(null);
  const [unlinking, setUnlinking] = useState(false);
  const asking = !email || replacing === email;

  async function link(_email: string, code: string): Promise<void> {
    await api("me/email/confirm", { body: { code }, authorised: true });
    await refresh();
    setReplacing(null);
    notify(t("link.done"));
  }

  return (
    <section class="card stack">
      <h2>{t("safe")}</h2>
      <p class={email ? "safety good" : "safety"}>
        <Icon name={email ? "shield" : "alert"} />
        <span class="anywhere">{email ? t("safe.linked", { email }) : t("safe.unlinked")}</span>
      </p>
      {mail === false && <p class="soft">{t("error.mail_off")}</p>}
      {mail && asking && <MailForm purpose="link" answer={link} />}
      {(email || mail) && (
        <div class="row">
          {email && mail && (
            <Button icon={asking ? "close" : "edit"} onClick={() => setReplacing(asking ? null : email)}>
              {asking ? common("cancel") : t("link.change")}
            </Button>
          )}
          {email ? (
            <Button onClick={() => setUnlinking(true)}>{t("unlink")}</Button>
          ) : (
            <a href="#/recover">{t("recover.have")}</a>
          )}
        </div>
      )}
      {unlinking && (
        <Confirm
          explain={explain}
          title={t("unlink")}
          action={t("unlink")}
          danger
          run={() => change("DELETE", "/email")}
          onClose={() => setUnlinking(false)}
        >
          <p>{t("unlink.text")}</p>
        </Confirm>
      )}
    </section>
  );
}
