/** What the organiser does to the tournament as a whole. */

import { useState } from "preact/hooks";
import type { Tournament } from "../protocol";
import { Button, Failure, Icon, IconButton, type IconName } from "../ui";
import { useAttempt } from "../ui/attempt";
import { Confirm } from "../ui/Confirm";
import { tournamentPath, tracker } from "./current";
import { takesEntries } from "./Entry";
import { t } from "./text";
import { entrantName, explain } from "./words";

const FEWEST_ENTRANTS = 3;
const EXTENSION_SECONDS = 120;

interface Command {
  name: "start" | "next_round" | "pause" | "resume" | "extend";
  icon: IconName;
  primary?: boolean;
  disabled?: boolean;
  run: () => Promise<void>;
}

/** The steps that need no second thought, here and on the wall. */
export function commands({ phase, paused, ending, entrants }: Tournament): Command[] {
  const post = (path: string, body?: unknown) => () => tracker.act(path, "POST", body);
  const start = { icon: "play", primary: true, run: post("/start") } as const;
  if (phase === "entry") return [{ ...start, name: "start", disabled: entrants < FEWEST_ENTRANTS }];
  if (phase === "over") return [];
  const offered: (Command | false)[] = [
    paused
      ? { name: "resume", icon: "play", primary: true, run: post("/resume") }
      : { name: "pause", icon: "pause", run: post("/pause") },
    phase !== "last_lap" &&
      !ending && { name: "extend", icon: "plus", run: post("/extend", { seconds: EXTENSION_SECONDS }) },
    phase === "break" && !paused && { ...start, name: "next_round" },
  ];
  return offered.filter((command) => command !== false);
}

/** The second half of a double click would land on the step that took the first's place, such as Resume. */
export const isStray = ({ detail }: MouseEvent, name: Command["name"]) => detail > 1 && name !== "extend";

const GRAVE = { call_time: "/call-time", end: "/end", cancel: "/end" } as const;

export function Controls({ tournament }: { tournament: Tournament }) {
  const { code, phase, entrants, ending, applicants, removed } = tournament;
  const { failure, attempt } = useAttempt(explain);
  const [asking, setAsking] = useState<keyof typeof GRAVE | null>(null);
  const grave = (step: keyof typeof GRAVE, icon: IconName) => (
    <Button icon={icon} onClick={() => setAsking(step)}>
      {t(`do.${step}`)}
    </Button>
  );
  return (
    <section class="card stack">
      <h2>{t("controls")}</h2>
      {applicants.length > 0 && <Applicants applicants={applicants} />}
      <div class="even organiser-steps">
        {commands(tournament).map(({ name, icon, primary, disabled, run }, place) => (
          <Button
            key={place}
            kind={primary ? "primary" : undefined}
            {...{ icon, disabled }}
            onClick={(event) => isStray(event, name) || attempt(run)}
          >
            {t(`do.${name}`)}
          </Button>
        ))}
        <a class="button" href={`#${tournamentPath(code)}/wall`} target="_blank" rel="noopener">
          <Icon name="screen" />
          {t("wall.open")}
        </a>
        {phase === "round" && grave("call_time", "clock")}
        {!ending && grave(phase === "entry" ? "cancel" : "end", "flag")}
      </div>
      {phase === "entry" && entrants < FEWEST_ENTRANTS && <p class="soft small">{t("error.too_few")}</p>}
      <Failure text={failure} />
      {removed.length > 0 && takesEntries(tournament) && <Removed removed={removed} />}
      {asking && (
        <Confirm
          title={t(`do.${asking}.title`)}
          action={t(`do.${asking}`)}
          cancel={t("do.not")}
          danger
          run={() => tracker.act(GRAVE[asking])}
          explain={explain}
          onClose={() => setAsking(null)}
        >
          <p>{t(`do.${asking}.text`)}</p>
        </Confirm>
      )}
    </section>
  );
}

async function admit(ids: string[]): Promise<void> {
  for (const id of ids) await tracker.act(`/entries/${id}`, "PATCH", { admit: true });
}

/** The second half of a double click would decide about whoever has moved up the list. */
function useDecision() {
  const { failure, attempt } = useAttempt(explain);
  const once = (work: () => Promise<void>) => (event: MouseEvent) => event.detail > 1 || attempt(work);
  return { failure, once };
}

function Removed({ removed }: Pick<Tournament, "removed">) {
  const { failure, once } = useDecision();
  return (
    <details class="house-rules">
      <summary>
        <span class="field-label">{t("removed")}</span>
        <span class="chip">{removed.length}</span>
        <Icon name="next" />
      </summary>
      <ul class="applicants plain-list stack">
        {removed.map(({ id, name }) => (
          <li key={id}>
            <bdi class="name">{entrantName(name)}</bdi>
            <Button onClick={once(() => admit([id]))}>
              {t("admit")}
              <span class="sr-only"> {entrantName(name)}</span>
            </Button>
          </li>
        ))}
      </ul>
      <Failure text={failure} />
    </details>
  );
}

function Applicants({ applicants }: Pick<Tournament, "applicants">) {
  const { failure, once } = useDecision();
  return (
    <div class="applicants stack">
      <p role="status">{t("applicants", { count: applicants.length })}</p>
      <ul class="plain-list stack">
        {applicants.map(({ id, name }) => (
          <li key={id}>
            <bdi class="name">{entrantName(name)}</bdi>
            <IconButton
              icon="close"
              label={t("turn_down", { name: entrantName(name) })}
              onClick={once(() => tracker.act(`/entries/${id}`, "DELETE"))}
            />
            <Button kind="primary" onClick={once(() => admit([id]))}>
              {t("admit")}
              <span class="sr-only"> {entrantName(name)}</span>
            </Button>
          </li>
        ))}
      </ul>
      {applicants.length > 1 && (
        <Button icon="people" onClick={once(() => admit(applicants.map(({ id }) => id)))}>
          {t("admit_all")}
        </Button>
      )}
      <Failure text={failure} />
    </div>
  );
}
