import "./proof.css";
import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { MatchRecord } from "../protocol";
import { Button, Dialog, Icon, type IconName } from "../ui";
import { downloadRecord, verifyCommand } from "./download";
import { Faces } from "./Faces";
import { notesOn } from "./notes";
import { t } from "./text";
import { judge, type Verdict } from "./verdict";

interface Finding {
  tone: "fair" | "doubt" | "alarm" | "plain";
  title: string;
  text: string;
}

const ICONS: Record<Finding["tone"], IconName> = {
  fair: "shield",
  doubt: "alert",
  alarm: "alert",
  plain: "die",
};

function findingOf({ breach, rolls, witnessed, unused, foreign }: Verdict): Finding {
  if (breach) return { tone: "alarm", title: t("alarm"), text: t(`breach.${breach.kind}`, breach) };
  if (unused) return { tone: "doubt", title: t("doubt"), text: t("unused", { count: unused }) };
  if (foreign) return { tone: "doubt", title: t("doubt"), text: t("foreign", { count: foreign }) };
  return { tone: "fair", title: t("fair"), text: t(witnessed ? "fair.seen" : "fair.unseen", { rolls }) };
}

/** A verdict in one line, which opens on the evidence. */
function Banner({ tone, title, text, children }: Finding & { children: ComponentChildren }) {
  const [open, setOpen] = useState(false);
  const words = (
    <>
      <Icon name={ICONS[tone]} />
      <span>
        <strong>{title}</strong> <span class="small">{text}</span>
      </span>
    </>
  );
  return (
    <>
      <div role={tone === "alarm" ? "alert" : "status"}>
        <button type="button" class={`verdict ${tone}`} aria-haspopup="dialog" onClick={() => setOpen(true)}>
          {words}
          <Icon name="next" />
        </button>
      </div>
      {open && (
        <Dialog title={t("title")} onClose={() => setOpen(false)}>
          <p class={`verdict ${tone}`}>{words}</p>
          {children}
        </Dialog>
      )}
    </>
  );
}

/** `match` is the id that the page asked for: the notes must not be chosen by the record's own claim. */
export function Proof({ match, record }: { match: string; record: MatchRecord }) {
  const verdict = useMemo(() => judge(record, notesOn(match)), [match, record]);
  return (
    <Banner {...findingOf(verdict)}>
      <Faces record={record} />
      <h3>{t("how")}</h3>
      <ol class="proof-steps small">
        <li>
          {t("how.seal")} <code dir="ltr">{verdict.commitment}</code>
        </li>
        <li>{t("how.nonce")}</li>
        <li>
          {t("how.seed")} <code dir="ltr">{record.state.seed}</code>
        </li>
      </ol>
      <dl class="proof-counts">
        {(["rolls", "used", "unused"] as const).map((name) => (
          <div key={name}>
            <dt class="soft small">{t(`count.${name}`)}</dt>
            <dd>{verdict[name]}</dd>
          </div>
        ))}
      </dl>
      <h3>{t("limits")}</h3>
      <ul class="proof-limits small soft">
        {(["discard", "first", "operator", "failover", "page"] as const).map((limit) => (
          <li key={limit}>{t(`limits.${limit}`)}</li>
        ))}
      </ul>
      <h3>{t("yourself")}</h3>
      <p class="small">
        {t("yourself.text")} <code dir="ltr">{verifyCommand(record, verdict.commitment)}</code>
      </p>
      <Button icon="download" onClick={() => downloadRecord(record)}>
        {t("download")}
      </Button>
    </Banner>
  );
}

/** An offline match has no server to check, but its dice can still be counted. */
export function OwnDice({ record }: { record: MatchRecord }) {
  return (
    <Banner tone="plain" title={t("own")} text={t("own.text")}>
      <Faces record={record} />
    </Banner>
  );
}
