"""What watchers cost: a board is solved for them once, off the event loop."""

import threading
from types import SimpleNamespace
from unittest.mock import Mock

from dicehall_engine import facts, game_named
from dicehall_engine.seating import Seat
from dicehall_engine.table import Setup
from dicehall_server.matches import audience
from dicehall_server.matches.records import Opening, new_id
from dicehall_server.matches.state import MatchState, advance
from dicehall_server.seating.seater import seeded
from tests.harness import until


def board(top):
    return game_named("snakes").settle(2, {"board": "custom", "jumps": [[3, top]]}, True)


async def test_a_watched_lobby_solves_only_its_first_board_and_the_one_that_is_played(monkeypatch):
    solved, heard = [], []

    def chances_of(position):
        if threading.current_thread() is not threading.main_thread():
            solved.append(position)
        return [0.5, 0.5]

    monkeypatch.setattr(audience, "chances_of", chances_of)
    room, state = audience.Audience("match", Mock()), MatchState()

    def add(entry):
        nonlocal state
        state, events = advance(state, new_id(), 0, entry)
        room.show(state, events)

    add(Opening(seeded(Setup("snakes", 2, board(10), 0, True)), (Seat("a", "A"), None), code="CODE"))
    room.add(Mock(player_id="watcher", link=SimpleNamespace(send=heard.append, send_all=heard.extend)))
    for top in range(11, 31):
        add(facts.SetRules("snakes", 2, board(top), 0))
    add(facts.Sit((Seat("b", "B"),)))
    await until(lambda: any(b'"chances"' in message for message in heard))
    assert len(solved) == 2 and solved[1] is state.table.position
