import { encode } from "uqr";
import { useLinkBase } from "../app/linkBase";
import { t as common } from "../app/text";
import type { GameName } from "../protocol";
import { Button, copyText, shareLink } from "../ui";
import { t } from "./text";
import "./online.css";

export function QrCode({ text, label = t("qr") }: { text: string; label?: string }) {
  const { data, size } = encode(text, { border: 3 });
  const modules = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg viewBox={`0 0 ${size} ${size}`} role="img" aria-label={label} shape-rendering="crispEdges">
      <path d={modules.join("")} />
    </svg>
  );
}

export function Invite({ code, game }: { code: string; game: GameName }) {
  const message = t("share_text", { game: common(`game.${game}`), code });
  return <InviteCard code={code} heading={t("room_code")} path={`join/${code}`} message={message} />;
}

/** `path` follows the site's address in the link, and `message` goes with the link when it is shared. */
export function InviteCard({
  code,
  heading,
  path,
  message,
}: Record<"code" | "heading" | "path" | "message", string>) {
  const base = useLinkBase();
  const link = base && base + path;
  const localOnly = base && /^(localhost|127\.|\[::1\])/.test(new URL(base).host);
  return (
    <section class="invite baize">
      <div class="invite-code">
        <h2>{heading}</h2>
        <p class="code" dir="ltr" translate={false}>
          <span class="sr-only">{[...code].join(" ")}</span>
          {[...code].map((letter, place) => (
            <b key={place} aria-hidden="true">
              {letter}
            </b>
          ))}
        </p>
      </div>
      <div class="row centred">
        {"share" in navigator && (
          <Button kind="primary" icon="share" disabled={!link} onClick={() => shareLink(link ?? "", message)}>
            {t("share")}
          </Button>
        )}
        <Button
          kind={"share" in navigator ? undefined : "primary"}
          icon="copy"
          disabled={!link}
          onClick={() => copyText(link ?? "")}
        >
          {t("copy_link")}
        </Button>
      </div>
      <div class="qr">{link && <QrCode text={link} />}</div>
      <input
        class="input"
        dir="ltr"
        readOnly
        aria-label={t("invite_link")}
        value={link ?? ""}
        onFocus={(event) => event.currentTarget.select()}
      />
      {localOnly && <p class="small">{t("local_only", { flag: "--host 0.0.0.0" })}</p>}
    </section>
  );
}
