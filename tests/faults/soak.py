"""Thousands of short matches on two processes, sampling whatever could pile up.

The long form is `python -m tests.faults.soak`.
"""

import asyncio
import contextlib
import os
import tempfile
from collections import Counter
from pathlib import Path
from random import Random
from time import time

import click

from dicehall_server.storage.live.redis.keys import FORMAT_KEY, PROCESSES
from tests.harness import Player, RedisServer, Refused, Server
from tests.operations.probes import scrape

KEEP_SECONDS = 20
IDLE_SECONDS = 8
LAST_KEY_SECONDS = 14 * IDLE_SECONDS + 5
LASTING_DAYS = {"doc:code": 90, "doc:seat": 90, "doc:erasure": 365, "doc:uptime": 3650}
"""Codes and claims last as long as an idle room, and the whole site has two documents of its own."""
SHORT_RACE = {"board": "custom", "overshoot": "win", "jumps": [[start, 92 + start] for start in range(2, 8)]}
GAUGES = {
    "MiB": "process_resident_memory_bytes",
    "tasks": "dicehall_tasks",
    "rooms": "dicehall_rooms",
    "subscriptions": "dicehall_subscriptions",
}


def flags(keep_seconds):
    days = f"{keep_seconds / 86_400:.6f}"
    kept = ("--keep-match-days", days, "--keep-guest-days", days, "--rematch-seconds", 0)
    idle = ("--idle-seconds", IDLE_SECONDS, "--lobby-seconds", IDLE_SECONDS)
    return (*kept, *idle, "--turn-seconds", 0, "--exempt-address", "127.0.0.1")


async def play_match(servers, luck, queues):
    """New guests and new sockets each time, so that nothing is reused."""
    async with contextlib.AsyncExitStack() as stack:
        people = [await Player.connect(luck.choice(servers)) for _ in range(2 + (luck.random() < 0.1))]
        for each in people:
            stack.push_async_callback(each.close)
        host, guest, *watchers = people
        await host.ask("snapshot", "create", game="snakes", players=2, options=SHORT_RACE)
        for watcher in watchers:
            await watcher.ask("snapshot", "watch", match=host.match)
        if queues:
            await guest.ask("queued", "queue", game="ludo", players=4)
        await guest.ask("snapshot", "join", code=host.code)
        await asyncio.gather(host.play(), guest.play())


def kinds_of_key(redis):
    names = (key.decode().split(":") for key in redis.scan_iter(count=5000))
    return Counter(parts[2] if parts[1] == "doc" or "{" in parts[1] else parts[1] for parts in names)


def overstaying(redis, seconds):
    """The keys that will outlast `seconds`, and have no reason to."""

    def overstays(key):
        life, days = redis.ttl(key), LASTING_DAYS.get(":".join(key.split(":")[1:3]), 0)
        return life == -1 or life > max(seconds, days * 86_400)

    keys = {key.decode() for key in redis.scan_iter(count=5000)}
    return sorted(filter(overstays, keys - {FORMAT_KEY, PROCESSES}))


async def sample(servers, redis):
    """Totals over the processes."""
    figures = [await scrape(server) for server in servers]
    found = {label: sum(each[name] for each in figures) for label, name in GAUGES.items()}
    found["MiB"] /= 2**20
    return found | ({"keys": redis.dbsize()} if redis else {})


async def soak(servers, redis, matches, tables, report):
    """Gives what went wrong: one match that fails does not waste a long run."""
    luck, remaining, done, failures = Random(1), iter(range(matches)), 0, []

    async def table(number):
        nonlocal done
        for _ in remaining:
            try:
                # One table alone visits a queue, which so never fills.
                await play_match(servers, luck, queues=number == 0)
            except (AssertionError, OSError, Refused) as error:
                failures.append(error)
                print(f"A match failed at {time():.0f}, after {done}: {error!r:.300}", flush=True)
            done += 1
            if done % (matches // 10) == 0:
                report(done, await sample(servers, redis))

    async with asyncio.TaskGroup() as group:
        for number in range(tables):
            group.create_task(table(number))
    return failures


@click.command()
@click.option("--matches", default=20_000, show_default=True, type=click.IntRange(100))
@click.option("--embedded", is_flag=True, help="One process on SQLite, in place of two on Redis.")
def main(matches, embedded):
    """Run the soak. Exits with 1 if a match fails, memory keeps growing, or anything is left behind."""
    began, memory = time(), []

    def report(label, figures):
        memory.append(figures["MiB"])
        shown = ", ".join(f"{name} {value:.0f}" for name, value in figures.items())
        print(f"{label:>8} at {time() - began:4.0f} s: {shown}", flush=True)

    with contextlib.ExitStack() as stack:
        redis = None if embedded else stack.enter_context(RedisServer())
        store = redis.url if redis else Path(stack.enter_context(tempfile.TemporaryDirectory()), "soak.db")
        client = redis and stack.enter_context(redis.client())
        servers = [
            stack.enter_context(Server(*flags(KEEP_SECONDS), store=store)) for _ in range(2 - embedded)
        ]

        async def whole():
            failures = await soak(servers, client, matches, 32, report)
            await asyncio.sleep(LAST_KEY_SECONDS if redis else KEEP_SECONDS)
            report("at rest", rest := await sample(servers, client))
            return failures, rest

        failures, rest = asyncio.run(whole())
        stale = overstaying(client, 0) if client else []
        if client:
            print(f"Keys left: {dict(kinds_of_key(client))}, of which {len(stale)} should have gone")
    print(f"{os.cpu_count()} cores, load average {os.getloadavg()[1]:.1f} over the last 5 minutes")
    left = rest["rooms"] or rest["subscriptions"] or stale
    raise SystemExit(bool(failures or left or memory[9] > 1.1 * memory[4]))


if __name__ == "__main__":
    main()
