import asyncio

import pytest

from dicehall_client import Refused, connect
from tests.client.test_client import play
from tests.server.tables import QUICK


async def test_clients_share_seats_come_late_and_meet_in_the_lobby(server):
    async with connect(server.url) as host, connect(server.url) as late:
        code = await host.create("snakes", 3, QUICK, turn_seconds=0, lobby=True)
        await host.add_seat("Nani")
        await host.arrange("set_bot", seat=2)
        assert (host.seats, host.state.status) == ([0, 1], "waiting")
        with pytest.raises(Refused, match="room_full"):
            await host.add_seat("Kid")
        await host.fill()
        await late.take_seat(code, 2)
        await asyncio.gather(play(host), play(late))

        await host.reopen(code)
        await host.arrange("set_rules", game="ludo", players=4)
        await late.reopen(code)
        assert (late.seat, late.state.game, late.state.status) == (2, "ludo", "waiting")
        assert [tally.played for tally in late.state.room.score] == [1, 1, 1]
