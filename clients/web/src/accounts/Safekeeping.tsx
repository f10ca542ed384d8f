import { useState } from "preact/hooks";
import { api } from "../app/api";
import { notify } from "../app/notices";
import { replaceQuery } from "../app/router";
import { t as common } from "../app/text";
import { Button, Icon } from "../ui";
import { Confirm } from "../ui/Confirm";
import { change, type Me, refresh } from "./account";
import { explain } from "./attempt";
import { Pending, useMail } from "./loaded";
import { MailForm } from "./MailForm";
import { t } from "./text";

/** What clearing the browser would lose, and the email address that guards against it. */
export function Safekeeping({ account: { email }, query }: { account: Me; query: URLSearchParams }) {
  const loaded = useMail();
  const mail = loaded.data;
  /** The address that the player is replacing. Once the account has another, the form has done its work. */
  const [replacing, setReplacing] = useState(query.has("email") ? email : null);
  const [unlinking, setUnlinking] = useState(false);
  const asking = !email || replacing === email;

  function closeForm(): void {
    setReplacing(null);
    replaceQuery("/profile", "");
  }

  async function link(_email: string, code: string): Promise<void> {
    await api("me/email/confirm", { body: { code }, authorised: true });
    await refresh();
    closeForm();
    notify(t("link.done"));
  }

  return (
    <section class="card stack">
      <h2>{t("safe")}</h2>
      <p class={email && mail ? "safety good" : "safety"}>
        <Icon name={email && mail ? "shield" : "alert"} />
        <span class="anywhere">
          {email ? t(mail ? "safe.linked" : "safe.address", { email }) : t("safe.unlinked")}
        </span>
      </p>
      <p class="soft small">{t("safe.safari")}</p>
      {loaded.failure && <Pending loaded={loaded} />}
      {mail === false && <p class="soft">{t("error.mail_off")}</p>}
      {mail && asking && <MailForm purpose="link" query={query} answer={link} />}
      {(email || mail) && (
        <div class="row">
          {email && mail && (
            <Button
              icon={asking ? "close" : "edit"}
              onClick={() => (asking ? closeForm() : setReplacing(email))}
            >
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
