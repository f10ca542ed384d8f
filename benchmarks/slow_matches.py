"""What 100,000 waiting turn-a-day matches add to the cost of a live move, and to a process's memory.

    python -m benchmarks.slow_matches [MATCHES]

For each store, a server with none and a server with them all are played at the same time, so that both meet
the same load. A move's cost is CPU time, of the server and of its own Redis. Linux only.
"""

import asyncio
import random
import sqlite3
import statistics
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path

import msgspec

from dicehall_engine import facts
from dicehall_engine.seating import Seat
from dicehall_engine.table import bot_token
from dicehall_server.matches import records
from dicehall_server.matches.state import MatchState, advance
from dicehall_server.runtime.clock import DAY, system_time
from dicehall_server.seating.seater import seeded
from dicehall_server.slow.rules import MOST_MATCHES, slow_setup
from dicehall_server.storage.embedded.layout import live_path
from dicehall_server.storage.live.redis import keys
from dicehall_server.storage.live.sqlite.file import SQL
from tests.harness import FreshServer, Player, RedisServer, Server, play_out
from tests.harness.processes import Process

FLAGS = ("--exempt-address", "127.0.0.1", "--turn-seconds", 300)
DECISIONS, TABLES, ROUNDS, MOVES_A_TABLE = 25, 10, 7, 150


def waiting_log() -> tuple[list[bytes], int]:
    """A match of Ludo that has stopped at a choice, and its deadline."""
    setup = seeded(slow_setup("ludo", 2, {"start_out": True}, 86_400))
    entry: records.Entry = records.Opening(setup, (Seat("a" * 16, "Ada"), Seat("b" * 16, "Ben")))
    state, log, now = MatchState(), [], system_time()
    while True:
        id = records.new_id()
        state, _ = advance(state, id, now, entry)
        log.append(records.pack(id, now, entry))
        table = state.need_table()
        if table.deadline and len(log) > DECISIONS:
            return log, table.deadline
        entry = facts.Move(bot_token(table, random.random)) if table.deadline else state.roll("", facts.AUTO)


def documents(matches: list[str]) -> Iterator[tuple[str, bytes]]:
    """Each match's code, and the lists of the two players that each group of matches has."""
    for number, match in enumerate(matches):
        yield f"code:{number:06d}", msgspec.json.encode((1, match))
    for first in range(0, len(matches), MOST_MATCHES):
        listed = msgspec.json.encode((1, dict.fromkeys(matches[first : first + MOST_MATCHES], system_time())))
        yield from ((f"aside:{first + seat:016x}", listed) for seat in (0, 1))


def fill_sqlite(path: Path, matches: list[str]) -> int:
    """Gives the size of the file."""
    (log, due), expires = waiting_log(), system_time() + 30 * DAY
    run = msgspec.msgpack.encode(log)
    with closing(sqlite3.connect(path)) as file, file:
        file.executemany("INSERT INTO matches (id, due) VALUES (?, ?)", ((each, due) for each in matches))
        file.execute("INSERT INTO runs SELECT number, ?, ? FROM matches", (len(log), run))
        file.executemany(
            SQL["put_document"], ((key, expires, expires, doc) for key, doc in documents(matches))
        )
    return path.stat().st_size


def fill_redis(server: RedisServer, matches: list[str]) -> None:
    log, due = waiting_log()
    with server.client() as client:
        client.rpush(keys.log(matches[0]), *log)
        for first in range(0, len(matches), 1000):
            some = matches[first : first + 1000]
            names = [name for each in some for name in (keys.log(each), keys.due(keys.partition(each)), each)]
            client.eval(COPY_LOGS, 0, keys.log(matches[0]), due, *names)
        stored = list(documents(matches))
        for first in range(0, len(stored), 5000):
            client.mset({keys.document(key): value for key, value in stored[first : first + 5000]})


COPY_LOGS = """for i = 3, #ARGV, 3 do
    if ARGV[i] ~= ARGV[1] then redis.call('COPY', ARGV[1], ARGV[i]) end
    redis.call('ZADD', ARGV[i + 1], ARGV[2], ARGV[i + 2])
end"""


def cpu_seconds(processes: list[Process]) -> float:
    threads = (each for process in processes for each in Path(f"/proc/{process.pid}/task").iterdir())
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e9


def megabytes(process: Process) -> float:
    return int(Path(f"/proc/{process.pid}/status").read_text().split("VmRSS:")[1].split()[0]) / 1024


async def live_table(server: Server) -> list[Player]:
    people = [await Player.connect(server) for _ in range(4)]
    await people[0].ask("snapshot", "create", game="ludo", players=4, turn_seconds=300)
    for person in people[1:]:
        await person.ask("snapshot", "join", code=people[0].code)
    for person in people:
        await person.until(lambda person=person: person.turn and person.turn["deadline"])
    return people


def _updates(tables: list[list[Player]]) -> int:
    return sum(int(table[0].seq or 0) for table in tables)


async def move_cost(server: Server, processes: list[Process]) -> float:
    tables = [await live_table(server) for _ in range(TABLES)]
    first, began = _updates(tables), cpu_seconds(processes)
    await asyncio.gather(
        *(play_out(*each, stop=lambda each=each: each[0].seq > MOVES_A_TABLE) for each in tables)
    )
    cost = (cpu_seconds(processes) - began) / (_updates(tables) - first)
    await asyncio.gather(*(person.close() for table in tables for person in table))
    return cost * 1e6


async def compare(name: str, sites: list[tuple[Server, list[Process]]], sample: str) -> None:
    watcher = await Player.connect(sites[1][0])
    await watcher.ask("snapshot", "watch", match=sample)
    assert watcher.state["slow"] and watcher.turn["deadline"], "The matches are not ones that wait."
    await watcher.close()
    rounds = [await asyncio.gather(*(move_cost(*site) for site in sites)) for _ in range(ROUNDS)]
    costs = [statistics.median(each) for each in zip(*rounds, strict=True)]
    ratios = sorted(full / none for none, full in rounds)
    memory = [megabytes(server) for server, _ in sites]
    print(
        f"{name}: a move takes {costs[0]:.0f} us with none and {costs[1]:.0f} us with them: "
        f"{statistics.median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f}). The process holds "
        f"{memory[0]:.1f} MB and {memory[1]:.1f} MB: {memory[1] / memory[0]:.2f}",
        flush=True,
    )


async def main(count: int) -> None:
    matches = [random.randbytes(12).hex() for _ in range(count)]
    with FreshServer(*FLAGS) as none, FreshServer(*FLAGS) as full:
        for server in (none, full):
            server.stop()
        size = fill_sqlite(live_path(Path(full.store)), matches)
        print(f"The file has {size / count:.0f} bytes for each match")
        await compare("Embedded", [(each.start(), [each]) for each in (none, full)], matches[-1])
    with ExitStack() as stack:
        sites = []
        for filled in (False, True):
            redis = stack.enter_context(RedisServer("--auto-aof-rewrite-percentage", 0))
            if filled:
                fill_redis(redis, matches)
            server = stack.enter_context(
                FreshServer(*FLAGS, store=redis.url, database=redis.folder / "lasting.db")
            )
            sites.append((server, [server, redis]))
        await compare("Redis", sites, matches[-1])
        print(f"Redis holds {megabytes(redis) * 2**20 / count:.0f} bytes for each match")


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if len(sys.argv) > 1 else 100_000))
