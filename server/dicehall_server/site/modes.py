"""What maintenance and the operator's switches refuse."""

import asyncio
from collections.abc import Iterable

from dicehall_engine import Refusal
from dicehall_server.matches.records import QUEUE
from dicehall_server.matches.state import MatchState
from dicehall_server.runtime.failures import Withheld
from dicehall_server.runtime.limits import Address
from dicehall_server.seating.queueing import Queueing
from dicehall_server.seating.roster import Player
from dicehall_server.site.notices import Noticeboard
from dicehall_server.wire import replies, requests


class Modes:
    def __init__(self, noticeboard: Noticeboard, public_matches: bool, queueing: Queueing) -> None:
        self._noticeboard, self._public_matches, self._queueing = noticeboard, public_matches, queueing

    def vet(self, before: MatchState, after: MatchState) -> None:
        """Every match of every kind passes here as it is made, and again as it starts."""
        if _leads_to_play(before, after):
            self._check(public=after.origin.kind == QUEUE.kind)

    async def check_ticket(self, player: str, address: Address) -> None:
        self._check(public=True)

    async def end_tickets(self, players: Iterable[Player]) -> None:
        """Nobody is left waiting for a match that cannot start."""
        for player in players:
            async with player.lock:
                if player.wait and player.sockets and (refusal := self._noticeboard.maintenance()):
                    await self._queueing.unqueue(next(iter(player.sockets)), player, requests.Unqueue())
                    player.send(replies.Error(refusal.code, refusal.message))
            await asyncio.sleep(0)

    def _check(self, public: bool) -> None:
        if public and not self._public_matches:
            raise Withheld("turned_off", "Public matches are off on this site. Make or join a private room.")
        if refusal := self._noticeboard.maintenance():
            raise refusal


def live_list_off() -> Refusal:
    return Refusal("turned_off", "The list of live matches is off on this site.")


def _leads_to_play(before: MatchState, after: MatchState) -> bool:
    if before.table is None or after.table is None:
        return after.table is not None
    if not before.over:
        return before.status == "waiting" and after.status == "playing"
    asks_rematch = len(after.table.seating.rematch) > len(before.table.seating.rematch)
    return asks_rematch or (not before.continued and after.agreed is not None and after.agreed.lobby)
