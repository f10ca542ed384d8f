import { useLinkBase } from "../app/linkBase";
import { QrCode } from "../online/Invite";

/** A QR code for the screen at `path`, and the code and address for those who cannot scan it. */
export function JoinCode({ code, path, call }: { code: string; path: string; call: string }) {
  const base = useLinkBase();
  return (
    <div class="tv-join">
      <div class="tv-qr">{base && <QrCode text={`${base}#${path}`} />}</div>
      <p>
        {call}
        <b dir="ltr" translate={false}>
          {code}
        </b>
        <bdi>{base?.replace(/^\w+:\/\/|\/$/g, "")}</bdi>
      </p>
    </div>
  );
}
