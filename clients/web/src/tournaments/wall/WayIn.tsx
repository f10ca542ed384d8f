import type { Tournament } from "../../protocol";
import { JoinCode } from "../../tv/JoinCode";
import { tournamentPath } from "../current";

export function WayIn({ tournament: { code }, call }: { tournament: Tournament; call: string }) {
  return <JoinCode code={code} path={tournamentPath(code)} call={call} />;
}
