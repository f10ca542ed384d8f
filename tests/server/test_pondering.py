"""Master thinks in another process, and a match never waits long for it."""

import asyncio
import os
from pathlib import Path

import pytest

from dicehall_engine.ludo.position import LudoPosition
from dicehall_engine.seating import Seat
from dicehall_engine.table import Setup, Table, open_table
from dicehall_server.matches import pondering
from dicehall_server.runtime.analyst import Lane
from dicehall_server.runtime.limits import Address
from tests.engine.matches import positions
from tests.harness import Player, Server


@pytest.fixture(autouse=True)
def patience_for_a_busy_machine(monkeypatch):
    monkeypatch.setattr(pondering, "PATIENCE_SECONDS", 120)


@pytest.fixture
def table():
    """One at which Master and Expert differ."""
    choices = (each for each in positions("ludo", 2, {}, 1, "hard") if each.movable)
    position = next(each for each in choices if each.choose("master", None) != each.choose("expert", None))
    seats = tuple(Seat(str(seat), "Bot", bot=True, level="master") for seat in range(2))
    opened, _ = open_table(Setup("ludo", 2, {}), seats, 0)
    return Table(opened.setup, opened.seating, position, 7, None)


def tell_of_choices():
    """In the server's own process, whose analysts are started afresh and so tell of none."""
    choose, pondering.PATIENCE_SECONDS = LudoPosition.choose, 120
    LudoPosition.choose = lambda *given: print(f"{given[1]} chose here", flush=True) or choose(*given)
    print("Telling of choices", flush=True)


async def test_a_server_seats_master_and_never_searches_on_its_loop():
    flags = "--bot-delay", 0, "--turn-seconds", 0, "--exempt-address", "127.0.0.1"
    with Server(*flags, alteration=tell_of_choices) as server:
        player = await Player.connect(server)
        await player.ask(
            "snapshot", "create", game="ludo", players=2, options={"tokens": 2, "start_out": True}
        )
        await player.send("fill", level="master")
        await player.play()
        await player.close()
        assert "Telling of choices" in server.output and "chose here" not in server.output
    assert (player.state["seats"][1]["level"], player.state["status"]) == ("master", "finished")


async def test_expert_steps_in_when_the_lane_is_full_or_late(table, tmp_path, monkeypatch):
    lane, pipe = Lane(processes=1, most=2, most_from_an_address=1), tmp_path / "pipe"
    os.mkfifo(pipe)
    bots = pondering.Pondering(lane)
    thought = await bots.think("match", table)
    assert pondering.token_for(table, thought) == table.position.choose("master", None)

    endless = asyncio.create_task(lane.run(Address("other", False), Path.read_text, pipe))
    try:
        monkeypatch.setattr(pondering, "PATIENCE_SECONDS", 0.01)
        late = asyncio.create_task(bots.think("late", table))
        await asyncio.sleep(0)
        monkeypatch.setattr(pondering, "PATIENCE_SECONDS", 120)
        assert [await bots.think("one too many", table), await late] == [{}, {}]
    finally:
        await asyncio.to_thread(pipe.write_text, "done")
        await endless
        lane.stop()
    assert pondering.token_for(table, {}) == table.position.choose("expert", None)
    assert pondering.token_for(table, {6: 3}) == table.position.choose("expert", None)
