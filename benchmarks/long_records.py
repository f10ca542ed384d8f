"""What very long matches cost a server on loopback: python -m benchmarks.long_records [ROLLS]

Fetches a live match's record 200 times, with a move before each fetch and no reading until the last.
Then times a short match's review from another address, alone and behind two reviews of long matches.
It reads memory from /proc, so it needs Linux.
"""

import asyncio
import re
import sys
from pathlib import Path
from time import perf_counter
from typing import Any

import httpx

from tests.harness import Player, Server, play_out

FETCHES = 200
FLAGS: tuple[object, ...] = (
    "--exempt-address",
    "127.0.0.1",
    "--trusted-proxy",
    "127.0.0.1",
    "--turn-seconds",
    0,
)
FLAGS += ("--max-unobserved", 0)


def peak_mib(server: Server) -> int:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[0]) >> 10


async def table(server: Server, rolls: int) -> list[Any]:
    """Played for so many rolls on a board that takes far more; or with 0, a usual match to its end."""
    jumps = [[40 + 15 * (n // 5) + n % 5, 2 + n] for n in range(20)]
    options = {"board": "custom", "jumps": jumps} if rolls else {}
    host, guest = await Player.connect(server), await Player.connect(server)
    await host.ask("snapshot", "create", game="snakes", players=2, options=options)
    await guest.ask("snapshot", "join", code=host.code)
    await play_out(host, guest, stop=lambda: 0 < rolls <= host.seq)
    return [host, guest]


async def fetch_while_it_moves(server: Server, people: list[Any]) -> None:
    before, began, links = peak_mib(server), perf_counter(), []
    for _ in range(FETCHES):
        seq = people[0].seq
        await play_out(*people, stop=lambda: people[0].seq > seq)  # noqa: B023
        links.append(link := await asyncio.open_connection("127.0.0.1", server.port))
        link[1].write(f"GET /api/matches/{people[0].match} HTTP/1.0\r\n\r\n".encode())
    size = max([len(await reader.read()) for reader, _ in links])
    print(f"{FETCHES} fetches of {size / 2**20:.1f} MiB: {perf_counter() - began:.1f} s")
    print(f"Peak memory: {before} MiB before, {peak_mib(server)} MiB after")


async def main(server: Server, rolls: int) -> None:
    long = [await table(server, rolls) for _ in range(2)]
    short = [await table(server, 0) for _ in range(3)]
    await fetch_while_it_moves(server, long[0])
    async with httpx.AsyncClient(base_url=server.url, trust_env=False, timeout=600) as client:

        async def review(match: str, address: str) -> float:
            began = perf_counter()
            answer = await client.get(f"/api/matches/{match}/review", headers={"X-Forwarded-For": address})
            answer.raise_for_status()
            return perf_counter() - began

        matches = [people[0].match for people in long]
        for people in long:
            for person in people:
                await person.send("leave")
                await person.settle()
        for match in matches:
            while (await client.get(f"/api/matches/{match}")).json()["state"]["status"] == "playing":  # noqa: ASYNC110
                await asyncio.sleep(0.2)
        _, alone = [await review(people[0].match, "192.0.2.1") for people in short[:2]]
        slow = asyncio.gather(*(review(match, "192.0.2.2") for match in matches))
        await asyncio.sleep(0.5)
        behind = await review(short[2][0].match, "192.0.2.1")
        print(
            f"A short review: {alone:.3f} s alone, {behind:.3f} s behind {max(await slow):.1f} s of long ones"
        )


if __name__ == "__main__":
    with Server(*FLAGS) as running:
        asyncio.run(main(running, int(sys.argv[1]) if sys.argv[1:] else 10_000))
