import { useState } from "preact/hooks";
import { api, token } from "../app/api";
import { notify } from "../app/notices";
import { navigate } from "../app/router";
import { playerName } from "../i18n/names";
import { Button, Failure } from "../ui";
import { Confirm } from "../ui/Confirm";
import { saveFile } from "../ui/files";
import { change, type Me } from "./account";
import { explain, useAttempt } from "./attempt";
import { useMail } from "./loaded";
import { t } from "./text";

const ENDINGS = {
  sign_out: { method: "POST", path: "me/sign-out" },
  delete: { method: "DELETE", path: "me" },
};
type Ending = keyof typeof ENDINGS;

async function download(): Promise<void> {
  const data = JSON.stringify(await api("me/export", { authorised: true }), null, 2);
  saveFile(new Blob([data], { type: "application/json" }), "dicehall-account.json");
}

async function signOutOthers(): Promise<void> {
  await change("POST", "/sign-out-others");
  notify(t("others.done"));
}

async function end(ending: Ending): Promise<void> {
  const { method, path } = ENDINGS[ending];
  const holder = token.peek();
  await api(path, { method, authorised: true });
  // The socket may have noticed first, and be a new guest's already.
  if (token.peek() === holder) token.value = null;
  navigate("/", { replace: true });
  notify(t(`${ending}.done`));
}

export function OwnData({ account }: { account: Me }) {
  const { failure, attempt } = useAttempt();
  // Without mail, signing out would lose the account for good.
  const mail = useMail().data;
  const [ending, setEnding] = useState<Ending | null>(null);
  return (
    <section class="card stack">
      <h2>{t("data")}</h2>
      <p class="soft">{t("devices", { count: account.devices })}</p>
      <div class="row filled">
        <Button icon="download" onClick={() => attempt(download)}>
          {t("export")}
        </Button>
        <Button icon="plus" href="#/add-device">
          {t("device.add")}
        </Button>
        <Button icon="phone" onClick={() => attempt(signOutOthers)}>
          {t("others")}
        </Button>
        {account.email && mail && (
          <Button icon="leave" onClick={() => setEnding("sign_out")}>
            {t("sign_out")}
          </Button>
        )}
        <Button icon="close" class="ending" onClick={() => setEnding("delete")}>
          {t("delete")}
        </Button>
      </div>
      <Failure text={failure} />
      {ending && (
        <Confirm
          explain={explain}
          title={t(ending)}
          action={t(`${ending}.go`)}
          danger={ending === "delete"}
          run={() => end(ending)}
          onClose={() => setEnding(null)}
        >
          <p>{t(`${ending}.text`, { name: playerName(account.name) })}</p>
        </Confirm>
      )}
    </section>
  );
}
