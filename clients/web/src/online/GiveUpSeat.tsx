import { useState } from "preact/hooks";
import { Button } from "../ui";
import { Confirm } from "../ui/Confirm";
import { dispatch, inLobby, leaving } from "./session";
import { t } from "./text";

/** For a player who cannot see the table that they would be leaving. */
export function GiveUpSeat({ match }: { match: string }) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button icon="leave" busy={!!leaving.value} onClick={() => setAsking(true)}>
        {t("leave_it")}
      </Button>
      {asking && (
        <Confirm
          title={t("give_up.title")}
          action={t("give_up")}
          danger
          run={() => dispatch({ type: "leave", match })}
          onClose={() => setAsking(false)}
        >
          <p>{t(inLobby.value ? "give_up.lobby" : "give_up.match")}</p>
        </Confirm>
      )}
    </>
  );
}
