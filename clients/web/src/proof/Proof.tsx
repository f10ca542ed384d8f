import { ranOutOfTime } from "../boards/TimeUp";
import "./proof.css";
import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { gameInfo } from "../app/games";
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

const NONCE_LIMITS = ["discard", "first", "operator"] as const;
const SERVER_LIMITS = ["server"] as const;
const LIMITS = ["failover", "page"] as const;

const ICONS: Record<Finding["tone"], IconName> = {
  fair: "shield",
  doubt: "alert",
  alarm: "alert",
  plain: "die",
};

/** Whether the server made the rolls, as it does in a slow match of a game with choices. */
function serverRolled({ state }: MatchRecord): boolean {
  return state.slow === true && gameInfo(state.game).levels.length > 0;
}

function findingOf({ breach, rolls, witnessed, unused, foreign }: Verdict, byServer: boolean): Finding {
  if (breach) return { tone: "alarm", title: t("alarm"), text: t(`breach.${breach.kind}`, breach) };
  if (unused) return { tone: "doubt", title: t("doubt"), text: t("unused", { count: unused }) };
  if (foreign) return { tone: "doubt", title: t("doubt"), text: t("foreign", { count: foreign }) };
  const text = t(witnessed ? "fair.seen" : "fair.unseen", { rolls });
  return { tone: "fair", title: t("fair"), text: byServer ? `${text} ${t("fair.server")}` : text };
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
  const byServer = serverRolled(record);
  return (
    <Banner {...findingOf(verdict, byServer)}>
      <Faces record={record} />
      <h3>{t("how")}</h3>
      <ol class="proof-steps small">
        <li>
          {t("how.seal")} <code dir="ltr">{verdict.commitment}</code>
        </li>
        <li>{t(byServer ? "how.server" : "how.nonce")}</li>
        <li>
          {t("how.seed")} <code dir="ltr">{record.state.seed}</code>
        </li>
      </ol>
      <dl class="proof-counts">
        {(byServer ? (["rolls"] as const) : (["rolls", "used", "unused"] as const)).map((name) => (
          <div key={name}>
            <dt class="soft small">{t(`count.${name}`)}</dt>
            <dd>{verdict[name]}</dd>
          </div>
        ))}
      </dl>
      {ranOutOfTime(record.events) && <p class="small">{t("time_up")}</p>}
      <h3>{t("limits")}</h3>
      <ul class="proof-limits small soft">
        {[...(byServer ? SERVER_LIMITS : NONCE_LIMITS), ...LIMITS].map((limit) => (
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
