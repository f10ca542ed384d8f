"""A slow turn gets back the time for which nobody could play, and no more."""

import httpx
import pytest

from tests.harness import until
from tests.slow.playing import DAY, HOUR, held, slow_table

SLACK = 120_000
"""Starting a server takes time too, on a loaded machine."""


async def test_a_restart_adds_its_own_length_once(site, connect):
    chooser, other = await slow_table(site, connect)
    match, turn = chooser.match, chooser.turn
    site.clock.advance(20 * HOUR)

    def rooms(server):
        metrics = httpx.get(f"{server.url}/metrics", trust_env=False).text
        return float(metrics.split("\ndicehall_rooms ")[1].split()[0])

    await until(lambda: rooms(site.a) and rooms(site.b))
    for person in (chooser, other):
        await person.close()
    await until(lambda: rooms(site.a) == rooms(site.b) == 0)

    servers = {site.a, site.b}
    for server in servers:
        server.kill()
    site.clock.advance(2 * DAY)
    for server in servers:
        server.start()
    owed = pytest.approx(turn["deadline"] + 2 * DAY * 1000 + SLACK / 2, abs=SLACK / 2 + 1000)

    back = await connect(site.b, token=chooser.token)
    await back.ask("snapshot", "watch", match=match)
    await back.until(lambda: back.turn["deadline"] != turn["deadline"])
    assert (back.turn["id"], back.turn["deadline"]) == (turn["id"], owed)
    assert (await held(site.a, back))[0]["deadline"] == owed

    if site.a is not site.b:
        site.a.kill()
        site.clock.advance(3 * HOUR)
        await until(lambda: held(site.b, back))
    site.clock.move_to(back.turn["deadline"] + SLACK)
    await back.until(lambda: back.events("timed_out"))
