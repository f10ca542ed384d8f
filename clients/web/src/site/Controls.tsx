/** The console's section for the announcement, maintenance and invitations. */

import { useState } from "preact/hooks";
import { ActionDialog } from "../console/ActionDialog";
import { FromStaff, staffAction } from "../console/staff";
import { formatNumber } from "../i18n";
import type { SiteControls } from "../protocol";
import { explain, formatMoment } from "../safety/words";
import { Button, Choice, Failure } from "../ui";
import { useAttempt } from "../ui/attempt";
import { Invitations } from "./Invitations";
import { t } from "./text";
import "./site.css";

type Kind = "announcement" | "maintenance";

const MINUTES = [0, 15, 60, 1440];

function span(minutes: number): string {
  const [unit, size] = minutes >= 1440 ? ["day", 1440] : minutes >= 60 ? ["hour", 60] : ["minute", 1];
  return formatNumber(minutes / size, { style: "unit", unit });
}

export function Controls() {
  return (
    <FromStaff<SiteControls> path="site" every={10_000}>
      {(controls) => (
        <>
          <NoticeCard kind="announcement" {...controls} />
          <NoticeCard kind="maintenance" {...controls} />
          {controls.invite_only ? <Invitations /> : <p class="soft small">{t("invitations.off")}</p>}
        </>
      )}
    </FromStaff>
  );
}

function NoticeCard({ kind, posted, flagged, now }: SiteControls & { kind: Kind }) {
  const [writing, setWriting] = useState(false);
  const { running, failure, attempt } = useAttempt(explain);
  const [notice, flag] = [posted[kind], flagged[kind]];
  return (
    <section class="card stack site-control" aria-label={t(kind)}>
      <h2>{t(kind)}</h2>
      {notice?.text && <p dir="auto">{notice.text}</p>}
      {flag && (flag.ends ?? Infinity) > now && (
        <p class="soft">
          {t("notice.flagged")} <bdi>{flag.text}</bdi>
        </p>
      )}
      <p class="soft small">
        {notice
          ? [
              notice.starts > now ? t("notice.from", { time: formatMoment(notice.starts) }) : t("notice.on"),
              notice.ends && t("notice.until", { time: formatMoment(notice.ends) }),
            ]
              .filter(Boolean)
              .join(" · ")
          : t(`${kind}.hint`)}
      </p>
      <Failure text={failure} />
      <div class="row">
        <Button onClick={() => setWriting(true)}>{t(notice ? "notice.replace" : `${kind}.post`)}</Button>
        {notice && (
          <Button
            kind="primary"
            busy={running}
            onClick={() => attempt(() => staffAction("DELETE", `site/notices/${kind}`))}
          >
            {t("notice.end")}
          </Button>
        )}
      </div>
      {writing && <NoticeDialog kind={kind} onClose={() => setWriting(false)} />}
    </section>
  );
}

function NoticeDialog({ kind, onClose }: { kind: Kind; onClose: () => void }) {
  const [wait, setWait] = useState(0);
  const [length, setLength] = useState(0);
  return (
    <ActionDialog
      title={t(kind)}
      label={t("notice.text")}
      hint={t(`${kind}.hint`)}
      optional={kind === "maintenance"}
      action={t(`${kind}.post`)}
      done={t("saved")}
      run={(text) =>
        staffAction("PUT", `site/notices/${kind}`, { text, in_minutes: wait, for_minutes: length || null })
      }
      onClose={onClose}
    >
      <Choice
        label={t("notice.wait")}
        values={MINUTES}
        value={wait}
        onChange={setWait}
        name={(each) => (each ? span(each) : t("notice.now"))}
      />
      <Choice
        label={t("notice.length")}
        values={MINUTES}
        value={length}
        onChange={setLength}
        name={(each) => (each ? span(each) : t("notice.open"))}
      />
    </ActionDialog>
  );
}
