"""What one address can cost the others, on loopback: python -m benchmarks.stalls [ROLLS]

Each figure is a median, beside the same figure from the same server without that address's doing.
It asks from several loopback addresses, so it needs Linux.
"""

import asyncio
import random
import sys
from statistics import median
from time import perf_counter
from typing import Any

import httpx

from benchmarks.long_records import FLAGS, table
from tests.harness import FreshServer, Player, Server, play_out, until

TABLES, ROUNDS, REVIEWS = 100, 5, 3


def random_board(luck: random.Random) -> dict[str, Any]:
    """Twelve jumps that start at least six squares apart, so that every board can be finished."""
    starts = [10 + 7 * number + luck.randrange(2) for number in range(12)]
    ends = luck.sample([square for square in range(2, 90) if square not in starts], len(starts))
    return {"board": "custom", "jumps": list(map(list, zip(starts, ends, strict=True)))}


async def watched_table(server: Server, options: dict[str, Any]) -> list[Any]:
    host, guest, watcher = [await Player.connect(server) for _ in range(3)]
    await host.ask("snapshot", "create", game="snakes", players=2, options=options)
    await guest.ask("snapshot", "join", code=host.code)
    await watcher.ask("snapshot", "watch", code=host.code)
    await host.until(lambda: host.turn)
    return [host, guest, watcher]


async def one_move(people: list[Any]) -> None:
    seq = people[0].seq
    await play_out(*people, stop=lambda: people[0].seq > seq)


async def move_ms(tables: list[list[Any]]) -> float:
    began = perf_counter()
    for people in tables:
        await one_move(people)
    return (perf_counter() - began) * 1000 / len(tables)


async def boards(server: Server) -> None:
    luck = random.Random(1)
    shared = random_board(luck)
    alike = [await watched_table(server, shared) for _ in range(TABLES)]
    unlike = [await watched_table(server, random_board(luck)) for _ in range(TABLES)]
    rounds = [(await move_ms(alike), await move_ms(unlike)) for _ in range(ROUNDS)]
    show(f"A move at {TABLES} watched tables, on one board and on {TABLES}", rounds)


async def review_ms(server: Server, match: str, address: str) -> float:
    transport = httpx.AsyncHTTPTransport(local_address=address)
    async with httpx.AsyncClient(transport=transport, timeout=120, trust_env=False) as client:
        began = perf_counter()
        (await client.get(f"{server.url}/api/matches/{match}/review")).raise_for_status()
        return (perf_counter() - began) * 1000


async def abandoned(server: Server, people: list[Any]) -> str:
    """With nobody connected, this server closes it."""
    match: str = people[0].match
    for each in people:
        await each.ask("left", "leave")
    async with httpx.AsyncClient(base_url=server.url, trust_env=False) as client:

        async def over() -> bool:
            return bool((await client.get(f"/api/matches/{match}")).json()["state"]["status"] != "playing")

        await until(over)
    return match


async def reviews(server: Server, rolls: int) -> None:
    async def short_match() -> str:
        people = await watched_table(server, {})
        await play_out(*people)
        return str(people[0].match)

    long = [await abandoned(server, await table(server, rolls)) for _ in range(2)]
    first, *short = [await short_match() for _ in range(2 * REVIEWS + 1)]
    await review_ms(server, first, "127.0.0.2")  # This starts the analyst's process.
    alone = [await review_ms(server, match, "127.0.0.2") for match in short[:REVIEWS]]
    slow = asyncio.gather(*(review_ms(server, match, "127.0.0.3") for match in long))
    await asyncio.sleep(1)
    beside = [await review_ms(server, match, "127.0.0.2") for match in short[REVIEWS:]]
    if slow.done():
        sys.exit(f"The long reviews ended too soon to be in the way ({slow.result()}). Give more rolls.")
    show(f"A review, alone and beside two of {rolls:,} rolls", list(zip(alone, beside, strict=True)))
    print(f"Those two took {max(await slow) / 1000:.1f} s")


def show(what: str, pairs: list[tuple[float, float]]) -> None:
    without, with_it = map(median, zip(*pairs, strict=True))
    print(f"{what}: {without:.1f} ms and {with_it:.1f} ms, a ratio of {with_it / without:.2f}", flush=True)


async def main(server: Server, rolls: int) -> None:
    await boards(server)
    await reviews(server, rolls)


if __name__ == "__main__":
    with FreshServer(*FLAGS, "--max-unobserved", 0) as running:
        asyncio.run(main(running, int(sys.argv[1]) if sys.argv[1:] else 10_000))
