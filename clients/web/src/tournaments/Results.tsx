import { token } from "../app/api";
import { useLinkBase } from "../app/linkBase";
import { t as online } from "../online/text";
import type { Tournament } from "../protocol";
import { Button, Failure, shareLink } from "../ui";
import { useAttempt } from "../ui/attempt";
import { saveFile } from "../ui/files";
import { tournamentPath } from "./current";
import { t } from "./text";
import { explain, titleOf } from "./words";

/** Not a plain link, since an invite-only site wants the token. */
async function download(code: string): Promise<void> {
  const headers: HeadersInit = token.peek() ? { Authorization: `Bearer ${token.peek()}` } : {};
  const response = await fetch(`api/tournaments/${code}/results.csv`, { headers });
  if (!response.ok) throw new Error(response.statusText);
  saveFile(await response.blob(), `dicehall-${code}.csv`);
}

/** Ways to take a finished tournament's results elsewhere. */
export function Results({ tournament }: { tournament: Tournament }) {
  const { code } = tournament;
  const base = useLinkBase();
  const { running, failure, attempt } = useAttempt(explain);
  const share = () =>
    shareLink(`${base}#${tournamentPath(code)}`, t("share.results", { name: titleOf(tournament) }));
  return (
    <>
      <div class="even">
        <Button kind="primary" icon="share" disabled={!base} onClick={share}>
          {online("share")}
        </Button>
        <Button icon="download" busy={running} onClick={() => attempt(() => download(code))}>
          {t("csv")}
        </Button>
      </div>
      <Failure text={failure} />
    </>
  );
}
