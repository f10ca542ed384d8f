import { t as common } from "../app/text";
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
          {common("profile")}
        </Button>
        <Button icon="coin" href="#/shop">
          {common("shop")}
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
