"""How long a round takes to seat everyone, on loopback: python -m benchmarks.tournament [--redis]

Each figure runs from the round's start to the last entrant's snapshot. It stands beside the time that the
same server takes to seat the same people when they all ask for a queue at once. It exits with 1 if a round
takes longer than the aim. The entrants' sockets are served on the same machine.
"""

import asyncio
import contextlib
import os
import resource
from collections.abc import Awaitable, Callable
from time import time
from typing import Any

import click
import httpx

from benchmarks.slow_matches import cpu_seconds
from tests.harness import FreshServer, Player, PostgresServer, RedisServer, until

AIM_SECONDS = 2
ROUNDS, BREAK_SECONDS = 3, 8
"""The break is long enough for processes to let go of the matches that nobody follows."""
AT_ONCE = 20
FLAGS = ("--exempt-address", "127.0.0.1", "--turn-seconds", 120, "--bot-delay", 0)


async def for_each(people: list[Any], work: Callable[[Any], Awaitable[Any]]) -> list[Any]:
    done: list[Any] = []
    for start in range(0, len(people), AT_ONCE):
        done += await asyncio.gather(*map(work, people[start : start + AT_ONCE]))
    return done


async def all_seated(people: list[Any], round: int | None) -> float:
    """When the last of them was."""

    def seated(state: Any) -> bool:
        return bool(
            state and state["status"] == "playing" and state.get("tournament", {}).get("round") == round
        )

    await asyncio.gather(*(each.until(lambda each=each: seated(each.state), 120) for each in people))
    return time()


async def measure(servers: list[Any], entrants: int, players: int, web: httpx.AsyncClient) -> list[float]:
    everyone = await for_each(list(range(entrants + 1)), lambda n: Player.connect(servers[n % len(servers)]))
    organiser, *people = everyone

    async def call(who: Any, method: str, path: str, body: Any = None) -> Any:
        headers = {"Authorization": f"Bearer {who.token}"}
        answer = await web.request(method, f"/api/tournaments{path}?top=0", json=body, headers=headers)
        return answer.raise_for_status().json()

    async def in_break() -> Any:
        shown = await call(organiser, "GET", path)
        return shown["phase"] != "last_lap" and shown

    wish = {"game": "ludo", "players": players, "rounds": ROUNDS, "break_seconds": BREAK_SECONDS}
    path = "/" + (await call(organiser, "POST", "", wish))["code"]
    used = cpu_seconds(servers)
    await for_each(people, lambda each: call(each, "POST", f"{path}/entries"))
    print(f"{entrants:,} entered, for {cpu_seconds(servers) - used:.1f} s of the servers' CPU")

    seconds, busy, began, used = [], [], time(), cpu_seconds(servers)
    await call(organiser, "POST", f"{path}/start")
    for round in range(1, ROUNDS + 1):
        seconds.append(await all_seated(people, round) - began)
        busy.append(cpu_seconds(servers) - used)
        await call(organiser, "POST", f"{path}/call-time")
        await asyncio.gather(*(each.until(lambda each=each: each.state["last_lap"]) for each in people))
        await asyncio.gather(*(each.play() for each in people))
        began = ((await until(in_break, 120))["until"] or 0) / 1000
        await asyncio.sleep(began - time())
        used = cpu_seconds(servers)

    queueing, began = people[: entrants - entrants % players], time()
    await asyncio.gather(*(each.send("queue", game="ludo", players=players) for each in queueing))
    queue = await all_seated(queueing, None) - began
    print(f"From a queue: {queue:.2f} s")
    for round, (each, cpu) in enumerate(zip(seconds, busy, strict=True), 1):
        print(f"Round {round}: {each:.2f} s, {each / queue:.2f} of the queue's; {cpu:.2f} s of servers' CPU")
    await for_each(everyone, lambda each: each.close())
    return seconds


async def run(servers: list[Any], entrants: int, players: int) -> list[float]:
    limits = httpx.Limits(keepalive_expiry=1)
    async with httpx.AsyncClient(base_url=servers[0].url, trust_env=False, timeout=60, limits=limits) as web:
        return await measure(servers, entrants, players, web)


@click.command()
@click.option("--entrants", default=1000, show_default=True, type=click.IntRange(4, 1000))
@click.option("--players", default=4, show_default=True, type=click.IntRange(2, 4))
@click.option("--redis", is_flag=True, help="Two processes on Redis and PostgreSQL, not the embedded store.")
def main(entrants: int, players: int, redis: bool) -> None:
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 8192), most_files))
    with contextlib.ExitStack() as stack:
        shared = {}
        if redis:
            shared["store"] = stack.enter_context(RedisServer()).url
            shared["database"] = stack.enter_context(PostgresServer()).new_database()
        servers = [stack.enter_context(FreshServer(*FLAGS, **shared)) for _ in range(1 + redis)]
        seconds = asyncio.run(run(servers, entrants, players))
    print(f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}")
    raise SystemExit(max(seconds) > AIM_SECONDS)


if __name__ == "__main__":
    main()
