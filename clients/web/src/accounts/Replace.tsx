/** Asks before this device gives up its account for another. */

import { ApiError, token } from "../app/api";
import { playerName } from "../i18n/names";
import { Confirm, type ConfirmProps } from "../ui/Confirm";
import { holdsSomething, type Me, played, refresh } from "./account";
import { explain } from "./attempt";
import { Tally } from "./Tally";
import { t } from "./text";
import "./screens.css";

/** The account on this device, if replacing it would be a loss or a surprise. */
export async function atStake(): Promise<Me | null> {
  if (!token.peek()) return null;
  try {
    const account = await refresh();
    return holdsSomething(account) ? account : null;
  } catch (error) {
    if (error instanceof ApiError && error.code === "bad_token") return null;
    throw error;
  }
}

export function Replace({
  account,
  ...rest
}: { account: Me } & Pick<ConfirmProps, "run" | "explain" | "onClose">) {
  const { name, email, coins, owned } = account;
  return (
    <Confirm
      explain={explain}
      title={t("replace.title", { name: playerName(name) })}
      action={t("replace")}
      danger={!email}
      {...rest}
    >
      <dl class="tallies">
        <Tally label={t("coins")} value={coins} />
        <Tally label={t("cosmetics")} value={owned.length} />
        <Tally label={t("played")} value={played(account)} />
      </dl>
      <p class="anywhere">{email ? t("replace.linked", { email }) : t("replace.guest")}</p>
    </Confirm>
  );
}
