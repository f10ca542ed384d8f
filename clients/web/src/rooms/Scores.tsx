import { usePolled } from "../app/polling";
import { formatNumber } from "../i18n";
import { playerName } from "../i18n/names";
import type { RoomInfo, Tally } from "../protocol";
import { Icon } from "../ui";
import { occupantName } from "./places";
import { t } from "./text";
import "./rooms.css";

type Line = Omit<Tally, "bot">;

interface AllTimeTable {
  table: (Line & { rolls: number; pips: number })[];
  luckiest: string | null;
}

/** A lobby can open a moment before the last round has been written down. */
const POLL_MS = 5000;

/** Those who are seated are named as their seats are, which tells namesakes apart. */
export function Tonight({ room, score }: { room: RoomInfo; score: Tally[] }) {
  const lines = score.map((line) => {
    const seat = room.seats.findIndex((each) => (each?.kept_for ?? each)?.id === line.id);
    return seat < 0 ? line : { ...line, name: occupantName(room, seat) };
  });
  return (
    <section class="card">
      <Standings title={t("tonight")} lines={lines} />
    </section>
  );
}

export function AllTime({ code }: { code: string }) {
  const { data } = usePolled<AllTimeTable>(`rooms/${code}/table`, POLL_MS);
  if (!data?.table.length) return null;
  const lucky = data.table.find(({ id }) => id === data.luckiest);
  return (
    <section class="card stack">
      <Standings title={t("all_time")} lines={data.table} />
      {lucky && (
        <p class="luckiest small">
          <Icon name="die" />
          {t("luckiest", {
            name: playerName(lucky.name),
            mean: formatNumber(lucky.pips / lucky.rolls, { maximumFractionDigits: 2 }),
          })}
        </p>
      )}
    </section>
  );
}

function Standings({ title, lines }: { title: string; lines: Line[] }) {
  const ranked = [...lines].sort((a, b) => b.wins - a.wins);
  return (
    <table class="standings" aria-label={title}>
      <thead>
        <tr>
          <th scope="col">
            <h2>{title}</h2>
          </th>
          <th scope="col">{t("wins")}</th>
          <th scope="col">{t("played")}</th>
        </tr>
      </thead>
      <tbody>
        {ranked.map(({ id, name, wins, played }) => (
          <tr key={id}>
            <th scope="row">
              <bdi>{playerName(name)}</bdi>
              {wins > 0 && wins === ranked[0]?.wins && <Icon name="trophy" />}
            </th>
            <td>{wins}</td>
            <td>{played}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
