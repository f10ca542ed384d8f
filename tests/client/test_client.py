import asyncio
import re
import subprocess
import sys
from pathlib import Path

import pytest

from dicehall_client import Disconnected, Refused, connect
from dicehall_client.link import socket_url
from tests.harness import Player, Server, free_port

MANUAL = Path(__file__).parents[2] / "docs" / "python-client.md"


async def play(client):
    async for turn in client.turns():
        await (client.roll() if turn.action == "roll" else client.move(turn.tokens[0]))


async def collect(updates):
    return [update async for update in updates]


def test_the_manuals_bot_has_at_most_twenty_lines_and_plays_a_whole_match(server):
    example = re.search(r"```python\n(.*?)```", MANUAL.read_text(), re.S)[1]
    assert len(example.splitlines()) <= 20
    ran = subprocess.run([sys.executable, "-c", example, server.url], capture_output=True, text=True)
    assert re.fullmatch(r"Seat 0, ranks \((1, 2|2, 1)\)\n", ran.stdout), ran.stderr


async def test_friends_play_and_rematch_while_a_watcher_sees_every_update(server):
    async with connect(server.url, name="Asha") as host, connect(server.url) as guest:
        code = await host.create("snakes", 2)
        async with connect(server.url) as watcher:
            await watcher.watch(code=code)
            first = watcher.seq
            await guest.join(code)
            updates, *_ = await asyncio.gather(collect(watcher.updates()), play(host), play(guest))
        assert [update.seq for update in updates] == list(range(first + 1, host.seq + 1))
        assert updates[-1].state == host.state == guest.state
        assert (host.seat, guest.seat, watcher.seat, host.state.seats[0].name) == (0, 1, None, "Asha")
        nonces = [
            event["nonce"] for update in updates for event in update.events if event["type"] == "rolled"
        ]
        assert len(set(nonces)) == len(nonces) > 1

        await asyncio.gather(host.rematch(), guest.rematch())
        assert (host.match, host.state.round) == (guest.match, 2)


async def test_a_refusal_is_raised_with_its_code_and_the_client_carries_on(server):
    async with connect(server.url) as client:
        with pytest.raises(LookupError, match="follows no match"):
            await client.roll()
        with pytest.raises(Refused) as refused:
            await client.queue("chess", 2)
        assert refused.value.code == "bad_options"
        await client.create("ludo", 2)
        await client.fill("easy")
        with pytest.raises(Refused, match="roll the die"):
            await client.move(0)
        await client.leave()
        assert client.match is None


async def test_a_token_brings_the_player_back_to_their_seat(server):
    async with connect(server.url) as before:
        await before.create("ludo", 3)
    async with connect(server.ws_url, token=before.token) as after:
        assert (after.id, after.match, after.code) == (before.id, before.match, before.code)
    with pytest.raises(Disconnected, match="token is not known"):
        async with connect(server.url, token="nobody's"):
            pass


async def test_a_turn_that_a_pause_interrupts_is_given_again(server):
    host = await Player.connect(server)
    await host.ask("snapshot", "create", game="snakes", players=2)
    async with connect(server.url) as guest:
        await guest.join(host.code)
        await host.until(lambda: host.on_turn)
        await host.act()
        turns = guest.turns()
        turn = await anext(turns)
        await host.ask("update", "pause")
        await guest.roll()
        await host.ask("update", "unpause")
        assert (await anext(turns)).id == turn.id
    await host.close()


async def test_a_player_and_a_watcher_carry_on_after_the_server_is_killed_and_give_up_when_it_stays_away():
    with Server("--bot-delay", 0) as server:
        async with connect(server.url, patience=60) as player, connect(server.url, patience=60) as watcher:
            await player.queue("snakes", 2, bots_after=0)
            await watcher.watch(player.match)
            server.kill()
            server.start()
            await asyncio.gather(play(player), collect(watcher.updates()))
            assert player.state.ranks and player.state == watcher.state
            assert (player.reconnections, watcher.reconnections) == (1, 1)
        async with connect(server.url, patience=0.1) as client:
            server.kill()
            with pytest.raises(Disconnected, match="No connection"):
                await client.create("ludo", 2)


async def test_no_server_is_an_error_at_once():
    with pytest.raises(Disconnected, match="No connection"):
        async with connect(f"http://127.0.0.1:{free_port()}"):
            pass


def test_the_socket_is_found_from_the_address_of_the_page():
    assert socket_url("https://example.org/games/#/ludo") == "wss://example.org/games/ws"
    assert socket_url("ws://[::1]:8000/ws") == "ws://[::1]:8000/ws"
    with pytest.raises(ValueError, match="not a server's address"):
        socket_url("localhost:8000")
