"""The fault suite: three servers behind nginx, a crowd at play, seeded faults, then the checker.

The long form is `python -m tests.faults.suite`.
"""

import asyncio
import contextlib
import os
import tempfile
from functools import partial
from math import ceil
from pathlib import Path
from random import Random
from time import time

import click

from dicehall_server.storage.live.redis import keys
from tests.faults.alterations import stop_in_mid_archive
from tests.faults.archive_checker import check_archive, read_database
from tests.faults.checker import check, stored_logs
from tests.faults.crowd import Crowd
from tests.faults.injections import Faults
from tests.faults.proxy import Nginx
from tests.harness import PostgresServer, RedisServer, Server, until

OTHER_FAULTS = [
    "pause",
    "rolling_restart",
    "redis_kill",
    "redis_silence",
    "drop_sockets",
    "half_open_sockets",
]
DATABASE_FAULTS = [
    "kill_before_commit",
    "kill_before_settling",
    "kill_before_dropping",
    "postgres_kill_before_commit",
    "postgres_kill_after_commit",
]
FLAGS = ("--turn-seconds", 5, "--bot-delay", 0.02, "--rematch-seconds", 1, "--exempt-address", "127.0.0.1")
RECOVERY_SECONDS = 2
FINISH_SECONDS = 120
FEWEST_RATED = 8


@contextlib.contextmanager
def fleet(store, alteration=None, database=None, flags=FLAGS):
    with contextlib.ExitStack() as stack:
        servers = [Server(*flags, store=store, database=database, alteration=alteration) for _ in range(3)]
        for each in servers:
            stack.push(each).start(wait=False)
        for each in servers:
            each.wait_until_up()
        yield servers, stack.enter_context(Nginx(servers, naming=True))


def anything_due(redis):
    return redis.exists(*map(keys.due, keys.PREFIXES))


async def wind_down(crowd, store, anything_due=anything_due):
    """Start nothing new, and play out what is open. What does not end is the checker's to report."""
    crowd.wants_more, crowd.think_seconds = False, 0

    def over():
        resting = all(client.at_rest for client in crowd.clients)
        return resting and not anything_due(store)

    with contextlib.suppress(TimeoutError):
        await until(over, FINISH_SECONDS)


async def run(
    seed, kinds, matches, players, think_seconds, alteration=None, with_database=False, redis_flags=()
):
    luck, postgres, database, traps = Random(seed), None, None, None
    with contextlib.ExitStack() as stack:
        redis = stack.enter_context(RedisServer(*redis_flags))
        store = stack.enter_context(redis.client())
        if with_database:
            postgres = stack.enter_context(PostgresServer())
            traps = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            database, alteration = postgres.new_database(), partial(stop_in_mid_archive, traps)
        servers, proxy = stack.enter_context(fleet(redis.url, alteration, database))
        crowd = Crowd(proxy.ws_url, players, think_seconds, seed, rated_share=0.5 * with_database)
        faults = Faults(servers, redis, crowd, luck, postgres, traps)
        async with crowd.playing():
            await until(lambda: len(crowd.ledger.decisions) > players)
            for kind in luck.sample(kinds, len(kinds)):
                await faults.inject(kind)
                if kind == "kill":
                    # Other faults overlap, but the time to recover from a kill must be its own.
                    await until(lambda: not crowd.recovering_from("kill"), FINISH_SECONDS)
                await asyncio.sleep(luck.uniform(0.2, 1))
            crowd.think_seconds = 0
            await until(lambda: len(crowd.ledger.seen) >= matches, FINISH_SECONDS)
            if with_database:
                await until(lambda: len(crowd.ledger.rated_matches()) >= FEWEST_RATED, FINISH_SECONDS)
            await wind_down(crowd, store)
        logs = dict(stored_logs(store))
        verdict = check(crowd.ledger, logs)
        if database:
            check_archive(verdict, logs, read_database(database))
        return verdict, crowd.ledger, faults.history


def percentile(values, share):
    return sorted(values)[ceil(len(values) * share) - 1]


@click.command()
@click.option("--seed", default=1, show_default=True, help="Chooses the faults and the players' habits.")
@click.option("--kills", default=100, show_default=True, type=click.IntRange(1))
@click.option("--others", default=5, show_default=True, help="How many of each other fault.")
@click.option("--players", default=120, show_default=True, type=click.IntRange(4))
@click.option("--database", is_flag=True, help="Add PostgreSQL, and crashes in mid-archive.")
def main(seed, kills, others, players, database):
    """Run the long form. Exits with 1 if a check fails, or players come back too slowly after a kill."""
    began = time()
    kinds = ["kill"] * kills + (OTHER_FAULTS + DATABASE_FAULTS * database) * others
    verdict, ledger, history = asyncio.run(run(seed, kinds, 200, players, 0.3, with_database=database))
    print(f"Seed {seed}: {kills} kills and {others} of each other fault, in {time() - began:.0f} s")
    print(f"{os.cpu_count()} cores, load average {os.getloadavg()[1]:.1f} over the last 5 minutes")
    verdict.print()
    print(f"  rolls lost: {verdict.counts['rolls lost']}; refusals: {dict(ledger.refusals)}")
    print("Seconds from the fault until a player who lost their socket was playing again:")
    for kind, seconds in sorted(ledger.recoveries.items()):
        median, p99 = percentile(seconds, 0.5), percentile(seconds, 0.99)
        print(f"  {kind}: {len(seconds)} times, median {median:.2f}, p99 {p99:.2f}, most {max(seconds):.2f}")
    if verdict.problems:
        print("Faults:", ", ".join(f"{kind} {at:.1f}" for kind, at in history))
    raise SystemExit(bool(verdict.problems) or percentile(ledger.recoveries["kill"], 0.99) > RECOVERY_SECONDS)


if __name__ == "__main__":
    main()
