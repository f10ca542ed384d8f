"""What a very long match costs a server on loopback: python -m benchmarks.long_records [ROLLS]

Fetches a live match's record 200 times, with a move before each fetch and no reading until the last.
It reads memory from /proc, so it needs Linux.
"""

import asyncio
import re
import sys
from pathlib import Path
from time import perf_counter
from typing import Any

from tests.harness import FreshServer, Player, Server, play_out

FETCHES = 200
FLAGS = ("--exempt-address", "127.0.0.1", "--turn-seconds", 0)


def peak_mib(server: Server) -> int:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[0]) >> 10


async def table(server: Server, rolls: int) -> list[Any]:
    """Played for so many rolls on a board that takes far more."""
    jumps = [[40 + 15 * (n // 5) + n % 5, 2 + n] for n in range(20)]
    options = {"board": "custom", "jumps": jumps}
    host, guest = await Player.connect(server), await Player.connect(server)
    await host.ask("snapshot", "create", game="snakes", players=2, options=options)
    await guest.ask("snapshot", "join", code=host.code)
    await play_out(host, guest, stop=lambda: rolls <= host.seq)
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
    await fetch_while_it_moves(server, await table(server, rolls))


if __name__ == "__main__":
    with FreshServer(*FLAGS) as running:
        asyncio.run(main(running, int(sys.argv[1]) if sys.argv[1:] else 10_000))
