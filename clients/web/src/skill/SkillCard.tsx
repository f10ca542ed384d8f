import { useEffect, useState } from "preact/hooks";
import { explain } from "../accounts/attempt";
import { ApiError, api, token } from "../app/api";
import { Button, Choice, Failure } from "../ui";
import { catchUp, onDevice, unscored } from "./device";
import { Figures } from "./Figures";
import type { Summary } from "./summary";
import { t } from "./text";
import "./skill.css";

const ONLINE = null;
const AGAIN_MS = 2000;

interface Online {
  summary?: Summary & { pending: number };
  failure?: string;
}

/** Asks again for as long as a match waits to be scored. */
function useOnline(): Online {
  const [online, setOnline] = useState<Online>({});
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout>;
    let wanted = true;
    async function read(): Promise<void> {
      const answer: Online = await api<Online["summary"]>("me/skill", { authorised: true }).then(
        (summary) => ({ summary }),
        (error) =>
          error instanceof ApiError && error.code === "database_off" ? {} : { failure: explain(error) },
      );
      if (!wanted) return;
      setOnline((last) => ({ summary: last.summary, ...answer }));
      if (answer.summary?.pending) timer = setTimeout(read, AGAIN_MS);
    }
    setOnline({});
    if (token.value) read();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [token.value]);
  return online;
}

export function SkillCard({ deviceFirst }: { deviceFirst?: boolean }) {
  const online = useOnline();
  const [engineFailed, setEngineFailed] = useState(false);
  const [chosen, setChosen] = useState<string | typeof ONLINE>();
  const waiting = unscored.value.length;
  useEffect(() => {
    catchUp().catch(() => setEngineFailed(true));
  }, [waiting]);

  const people = onDevice.value.people.filter(({ summary }) => summary.matches);
  const sources = [...(online.summary?.matches ? [ONLINE] : []), ...people.map(({ name }) => name)];
  const usual = deviceFirst && people[0] ? people[0].name : sources[0];
  const source = chosen !== undefined && sources.includes(chosen) ? chosen : usual;
  const summary = source === ONLINE ? online.summary : people.find(({ name }) => name === source)?.summary;
  const pending = (engineFailed ? 0 : waiting) + (online.summary?.pending ?? 0);
  const nameOf = (each: string | null) => (each === ONLINE ? t("online") : each || t("on_device"));

  return (
    <section class="card stack skill">
      <div class="row spread">
        <h2>{t("skill.ludo")}</h2>
        {sources.length === 1 && source !== undefined && <bdi class="chip">{nameOf(source)}</bdi>}
      </div>
      {sources.length > 1 && (
        <Choice
          label={t("matches_of")}
          values={sources}
          value={source ?? ONLINE}
          name={nameOf}
          onChange={setChosen}
        />
      )}
      {summary ? <Figures summary={summary} /> : !pending && <p class="soft">{t("skill.none")}</p>}
      <p class="soft small skill-pending" role="status">
        {pending > 0 && t("pending", { count: pending })}
      </p>
      <Failure text={engineFailed ? t("engine_failed") : (!summary && online.failure) || ""} />
      <details class="soft small">
        <summary>{t("how")}</summary>
        <p>{t("how.skill")}</p>
        <p>{t("how.counted")}</p>
      </details>
      {online.summary && (
        <Button icon="trophy" href="#/rankings">
          {t("rankings")}
        </Button>
      )}
    </section>
  );
}
