import { useEffect, useState } from "preact/hooks";
import { api } from "../app/api";
import type { MatchRecord } from "../protocol";
import { Button } from "../ui";
import { Proof } from "./Proof";
import { t } from "./text";

/** Under the result of an online match: the proof of its dice, and the way to its replay. */
export function AfterMatch({ match }: { match: string }) {
  const [record, setRecord] = useState<MatchRecord | "failed" | null>(null);
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    let wanted = true;
    setRecord(null);
    api<MatchRecord>(`matches/${match}`)
      .catch(() => "failed" as const)
      .then((answer) => wanted && setRecord(answer));
    return () => {
      wanted = false;
    };
  }, [match, attempt]);

  return (
    <div class="after-match">
      {record === null && <p class="soft small">{t("checking")}</p>}
      {record === "failed" && (
        <div class="row spread" role="alert">
          <p class="bad small">{t("unchecked")}</p>
          <Button onClick={() => setAttempt(attempt + 1)}>{t("retry")}</Button>
        </div>
      )}
      {record && record !== "failed" && <Proof match={match} record={record} />}
      <ReplayButton match={match} />
    </div>
  );
}

export function ReplayButton({ match }: { match: string }) {
  return (
    <Button icon="chart" href={`#/replay/${match}`}>
      {t("replay")}
    </Button>
  );
}
