import { Button } from "../ui";
import { useMail } from "./loaded";
import { t } from "./text";

export default function AccountLinks() {
  const mail = useMail().data;
  return (
    <section class="card stack">
      <h2>{t("account")}</h2>
      <div class="row">
        <Button icon="person" href="#/profile">
          {t("profile")}
        </Button>
        <Button icon="coin" href="#/shop">
          {t("shop")}
        </Button>
        <Button icon="phone" href="#/sign-in">
          {t("device.sign_in")}
        </Button>
        {mail !== false && (
          <Button icon="key" href="#/recover">
            {t("recover")}
          </Button>
        )}
      </div>
    </section>
  );
}
