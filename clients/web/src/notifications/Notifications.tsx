import { useEffect, useState } from "preact/hooks";
import { explain as explainAccount } from "../accounts/attempt";
import { Pending, useLoaded } from "../accounts/loaded";
import { ApiError, api } from "../app/api";
import { language } from "../i18n";
import { Connecting } from "../online/Ready";
import { socket } from "../online/session";
import type { ServerInfo } from "../protocol";
import { Failure, Page, Switch } from "../ui";
import { useAttempt } from "../ui/attempt";
import { choose, NIGHT, obstacle, PushFailure, TOPICS, type Wishes, wishes } from "./push";
import { t } from "./text";

const HOURS = Array.from({ length: 24 }, (_, hour) => hour);

function explain(error: unknown): string {
  if (error instanceof PushFailure) return t(`obstacle.${error.obstacle}`);
  const unknown = error instanceof ApiError && error.code === "unknown_push_service";
  return unknown ? t("obstacle.unknown_service") : explainAccount(error);
}

export default function Notifications() {
  useEffect(() => socket.open(), []);
  const server = useLoaded(() => api<ServerInfo>("server"), socket.status.value === "open");
  return (
    <Page title={t("notifications")} back="#/settings">
      {socket.status.value !== "open" ? (
        <Connecting />
      ) : server.data ? (
        <Choices database={server.data.database} />
      ) : (
        <Pending loaded={server} />
      )}
    </Page>
  );
}

function Choices({ database }: { database: boolean }) {
  const { failure, attempt } = useAttempt(explain);
  const [trying, setTrying] = useState<Wishes | null>(null);
  const { topics, quiet } = trying ?? wishes.value;
  const stopped = database ? obstacle() : "no_database";

  function change(part: Partial<Wishes>): void {
    const next = { ...wishes.peek(), ...part };
    attempt(() => {
      setTrying(next);
      return choose(next).finally(() => setTrying(null));
    });
  }

  return (
    <>
      <section class="card stack" aria-busy={Boolean(trying)}>
        <p class="soft">{t("about")}</p>
        <Failure text={stopped ? `${t(`obstacle.${stopped}`)} ${t("in_page")}` : failure} />
        {TOPICS.map((topic) => (
          <Switch
            key={topic}
            label={t(`topic.${topic}`)}
            hint={t(`topic.${topic}.text`)}
            disabled={Boolean(stopped)}
            value={!stopped && topics.includes(topic)}
            onChange={(on) =>
              change({ topics: on ? [...topics, topic] : topics.filter((each) => each !== topic) })
            }
          />
        ))}
      </section>
      {!stopped && (
        <section class="card stack">
          <Switch
            label={t("quiet")}
            hint={t("quiet.text")}
            value={Boolean(quiet)}
            onChange={(on) => change({ quiet: on ? NIGHT : null })}
          />
          {quiet && (
            <div class="even">
              <Hour
                label={t("quiet.start")}
                value={quiet.start}
                onChange={(start) => change({ quiet: { ...quiet, start } })}
              />
              <Hour
                label={t("quiet.end")}
                value={quiet.end}
                onChange={(end) => change({ quiet: { ...quiet, end } })}
              />
            </div>
          )}
        </section>
      )}
    </>
  );
}

function Hour({
  label,
  value,
  onChange,
}: {
  label: string;
  value: number;
  onChange: (hour: number) => void;
}) {
  const clock = new Intl.DateTimeFormat(`${language.value}-u-nu-latn`, {
    timeStyle: "short",
    timeZone: "UTC",
  });
  return (
    <label class="field">
      <span class="field-label">{label}</span>
      <select class="input" value={value} onChange={(event) => onChange(Number(event.currentTarget.value))}>
        {HOURS.map((hour) => (
          <option key={hour} value={hour}>
            {clock.format(hour * 3_600_000)}
          </option>
        ))}
      </select>
    </label>
  );
}
