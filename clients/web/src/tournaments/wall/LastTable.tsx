/** The one table that a whole room is watching gets a watcher's socket, and so its dice and its animation. */

import { useEffect, useMemo } from "preact/hooks";
import type { Tournament, TournamentTable } from "../../protocol";
import { MatchFeed, type MatchView } from "../../table/feed";
import { useScene } from "../../table/scene";
import { LastRoll } from "../../tv/LastRoll";
import { NamedBoard } from "../../tv/NamedBoard";
import { screenSocket } from "../../tv/screenSocket";
import { TableTile } from "../TableTile";

interface LastTableProps {
  tournament: Tournament;
  table: TournamentTable;
}

function tuneIn(match: string) {
  const socket = screenSocket();
  const feed = new MatchFeed(socket);
  socket.listen(({ type }) => {
    if (type !== "welcome") return;
    feed.view.value = null;
    socket.send({ type: "watch", match });
  });
  return { socket, feed };
}

/** Give it the match as its `key`. While the server will not have another watcher, it shows what was polled. */
export function LastTable({ tournament, table }: LastTableProps) {
  const { socket, feed } = useMemo(() => tuneIn(table.match), []);
  const seated = table.state !== null;
  useEffect(() => {
    if (seated) socket.open();
  }, [seated]);
  useEffect(() => () => socket.close(), []);
  const view = feed.view.value;
  return view && socket.status.value === "open" ? (
    <Animated {...{ tournament, table, feed, view }} />
  ) : (
    <TableTile tournament={tournament} table={table}>
      {table.state && <NamedBoard table={table.state} />}
    </TableTile>
  );
}

function Animated({ tournament, table, feed, view }: LastTableProps & { feed: MatchFeed; view: MatchView }) {
  const { state, stage } = useScene({ feed, mine: [], onLeave() {} }, view).scene;
  return (
    <TableTile
      tournament={tournament}
      table={{ ...table, state }}
      die={<LastRoll state={state} stage={stage} />}
    >
      <NamedBoard table={state} stage={stage} />
    </TableTile>
  );
}
