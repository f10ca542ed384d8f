import { useLinkBase } from "../../app/linkBase";
import { QrCode } from "../../online/Invite";
import type { Tournament } from "../../protocol";
import { tournamentPath } from "../current";

/** The QR code, and the code and address for those who cannot scan it. */
export function WayIn({ tournament: { code }, call }: { tournament: Tournament; call: string }) {
  const base = useLinkBase();
  return (
    <div class="tv-join">
      <div class="tv-qr">{base && <QrCode text={`${base}#${tournamentPath(code)}`} />}</div>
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
