"""Any process may make a rematch, and they need not agree on whether maintenance forbids it."""

from types import SimpleNamespace

import pytest

from dicehall_engine import facts
from dicehall_server.matches.follower import Follower
from dicehall_server.matches.records import Agreed
from dicehall_server.matches.rooms import new_match_id
from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.failures import Withheld
from dicehall_server.runtime.limits import Address
from dicehall_server.settings import Settings
from dicehall_server.wire import requests
from dicehall_server.wiring.core import AccountParts, MatchParts, SeatingParts, foundation
from tests.server.tables import QUICK


def maintenance(before, after):
    if after.table and not before.table:
        raise Withheld("maintenance", "Not now.")


@pytest.mark.parametrize("lobby", [False, True])
async def test_a_match_that_was_called_off_is_not_made_by_a_process_that_was_slow_at_it(tmp_path, lobby):
    async with foundation(Settings(store=str(tmp_path / "site.db")), Clock()) as base:
        matches = MatchParts(base)
        seating = SeatingParts(base, matches, AccountParts(base, matches))
        socket = Follower(SimpleNamespace(send=lambda message: None), Address("127.0.0.1", True))
        player = await seating.sessions.begin(socket, requests.Hello(1))
        await seating.private_rooms.create(socket, player, requests.Create("snakes", 2, QUICK))
        old = socket.need_room()
        await seating.table_requests.arrange(socket, player, requests.Fill())
        while not old.state.over:
            await old.ask(lambda state, now: None if state.over else state.roll("", facts.PLAYER))

        matches.events.vetoes.append(maintenance)
        agreed = Agreed(new_match_id(), (0,), lobby)
        await old.ask(lambda state, now: agreed)
        slow_copy = SimpleNamespace(id=old.id, state=old.state, ask=old.ask)
        await matches.events.rematch_agreed.run(old)
        assert not old.state.continued
        matches.events.vetoes.clear()
        await matches.events.rematch_agreed.run(slow_copy)

        assert (await matches.rooms.open(agreed.match)).state.table is None
        assert not (await seating.claims.standing(player.id)).tied
