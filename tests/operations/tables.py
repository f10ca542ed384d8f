"""Matches to keep busy while something is done to the server."""

import json
import secrets

from tests.harness import Server, until
from tests.operations.probes import get


def untimed(store=None):
    """A server on which nothing happens but what the test does, however slow the machine."""
    return Server("--turn-seconds", 0, store=store)


async def private_match(connect, one, two, game="ludo", **fields):
    """Two players, one on each server. Ludo is long enough never to end by accident."""
    host, guest = await connect(one), await connect(two)
    await host.ask("snapshot", "create", game=game, players=2, **fields)
    await guest.ask("snapshot", "join", code=host.code)
    await host.until(lambda: host.status == "playing")
    return host, guest


async def public_match(connect, one, two, game="ludo"):
    players = await connect(one), await connect(two)
    for player in players:
        await player.ask("queued", "queue", game=game, players=2)
    for player in players:
        await player.until(lambda player=player: player.status == "playing")
    return players


async def in_step(*players):
    await until(lambda: all(player.state == players[0].state for player in players))


async def attempt(*players):
    """Make the open decision. Gives the error's code, or None once everyone has seen it played."""
    await in_step(*players)
    mover = next(player for player in players if player.on_turn)
    turn, since, ref = mover.turn, len(mover.heard), secrets.token_hex(4)
    fields = {"token": turn["tokens"][0]} if turn["action"] == "move" else {}
    await mover.send(turn["action"], turn=turn["id"], ref=ref, **fields)

    def error():
        return next((message["code"] for message in mover.heard[since:] if message.get("ref") == ref), None)

    await mover.until(lambda: error() or not mover.turn or mover.turn["id"] != turn["id"])
    if not error():
        await in_step(*players)
    return error()


async def play(*players, decisions=5):
    """Resends after a refusal, as the page does."""

    async def played():
        return await attempt(*players) is None

    for _ in range(decisions):
        await until(played)


async def come_back(connect, server, players):
    return [await connect(server, token=player.token) for player in players]


async def record(server, match):
    status, body = await get(server, f"/api/matches/{match}")
    assert status == 200, body
    return json.loads(body)
