"""Makes an embedded store that holds many finished matches, for the benchmark's `100000-stored` case."""

import asyncio
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import click

from dicehall_engine import facts, game_named
from dicehall_engine.table import Setup
from dicehall_server import Settings
from dicehall_server.accounts.conversion import LastingData
from dicehall_server.accounts.profiles import Profile, Profiles
from dicehall_server.matches import records
from dicehall_server.matches.rooms import new_match_id
from dicehall_server.matches.state import MatchState, advance
from dicehall_server.runtime.clock import DAY, Clock, system_time
from dicehall_server.seating.seater import seeded
from dicehall_server.storage.embedded.snapshot import back_up, snapshot
from dicehall_server.storage.live.address import open_store
from dicehall_server.storage.live.store import ID_LENGTH, Append, Outcome, Store
from dicehall_server.storage.opening import open_storage

DIFFERENT = 500
"""Matches really played; the rest are copies under new ids."""
AT_ONCE = 20
"""Matches that share a commit."""
NEXT_YEAR = system_time() + 365 * DAY
"""The date of every match, so that no later run finds them expired."""
PLAYERS = [Profile(f"{n:016}", "Player", (), NEXT_YEAR, NEXT_YEAR) for n in range(4)]
"""Without their accounts, a server would spend the measurement erasing their names from every match."""


def played_log() -> list[bytes]:
    setup = seeded(Setup("snakes", 4, game_named("snakes").settle(4, {}, True)))
    entry: records.Entry = records.Opening(setup, tuple(each.seat() for each in PLAYERS), ())
    state, log = MatchState(), []
    while not state.settled:
        id, now = records.new_id(), NEXT_YEAR
        state, _ = advance(state, id, now, entry)
        log.append(records.pack(id, now, entry))
        entry = state.roll("0" * 16, facts.PLAYER) if state.status == "playing" else records.Settled()
    return log


async def store_all(store: Store, logs: list[list[bytes]]) -> None:
    outcomes: asyncio.Queue[Outcome] = asyncio.Queue()
    matches = {new_match_id(): log for log in logs}
    for match, log in matches.items():
        after = b""
        for record in log:
            store.append(
                Append(match, after, record, NEXT_YEAR, record is log[-1], None, outcomes.put_nowait)
            )
            after = record[:ID_LENGTH]
    for _ in range(sum(map(len, logs))):
        if await outcomes.get() is not Outcome.STORED:
            raise click.ClickException("Could not write to the store.")
    for match in matches:
        store.release(match)


def has_journal(path: Path) -> bool:
    with closing(sqlite3.connect(path)) as database:
        return bool(database.execute("SELECT 1 FROM journal LIMIT 1").fetchall())


async def fill(path: Path, count: int) -> None:
    logs = [played_log() for _ in range(DIFFERENT)]
    store = await open_store(str(path), Clock())
    for player in PLAYERS:
        await Profiles(store, Settings(), Clock()).documents.swap(player.id, None, player)
    for start in range(0, count, AT_ONCE):
        await store_all(store, [logs[n % DIFFERENT] for n in range(start, min(start + AT_ONCE, count))])
    # Filling outruns filing, and a server would spend the whole measurement catching up.
    while has_journal(path):  # noqa: ASYNC110
        await asyncio.sleep(1)
    await store.close()
    # This moves them into the database, as a server's first start would.
    async with open_storage(Settings(store=str(path)), Clock(), LastingData()):
        pass


@click.command(help=__doc__)
@click.argument("path", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--count", type=click.IntRange(1), default=100_000, show_default=True)
def main(path: Path, count: int) -> None:
    click.echo(f"Storing {count:,} finished matches in {path}, once.", err=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        asyncio.run(fill(store := Path(folder, "store.db"), count))
        # A store is two files, and each run copies one.
        with snapshot(store) as whole:
            back_up(whole, path)


if __name__ == "__main__":
    main()
