"""A table of strangers, as the matchmaker fills it."""

from dicehall_engine.table import Setup
from dicehall_matchmaking.queue import Ticket
from dicehall_server.matches.records import Opening
from dicehall_server.matches.rooms import Rooms, new_match_id
from dicehall_server.runtime import metrics
from dicehall_server.runtime.clock import SECOND
from dicehall_server.seating.bots import bots
from dicehall_server.seating.claims import Standing
from dicehall_server.seating.seater import Reservation, Seater
from dicehall_server.wire.replies import Wanted


class PublicTable:
    def __init__(
        self, seater: Seater, rooms: Rooms, seconds: float, wanted: Wanted, level: str | None
    ) -> None:
        self._seater, self._rooms, self._level = seater, rooms, level
        self._setup = Setup(wanted.game, wanted.players, wanted.options, seconds, private=False, hurries=True)
        self._match = new_match_id()

    async def reserve(self, ticket: Ticket) -> Reservation | None:
        def still_waits(standing: Standing) -> bool:
            return standing.wait is not None and standing.wait.ticket.id == ticket.id

        return await self._seater.reserve(ticket.player, self._seater.claim(self._match), still_waits)

    async def open(self, reservations: list[Reservation]) -> bool:
        def layout(holding: list[Reservation]) -> Opening | None:
            seats = tuple(each.seat for each in holding) + bots(
                self._setup.players - len(holding), self._level
            )
            return Opening(self._setup, seats) if holding == reservations else None

        if not await self._seater.open(self._rooms.room(self._match, new=True), reservations, layout):
            return False
        for each in reservations:
            if wait := each.claimed.wait:
                metrics.queue_wait.observe(max(each.claim.at / SECOND - wait.ticket.since / 1e6, 0))
            self._seater.announce(each.seat.id, each.claim)
        return True

    async def release(self, reservation: Reservation) -> None:
        await self._seater.release(reservation)
