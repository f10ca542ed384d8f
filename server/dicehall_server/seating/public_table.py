"""A table of strangers, as the matchmaker fills it."""

import time
from dataclasses import dataclass

from dicehall_engine.seating import Seat
from dicehall_engine.table import Setup
from dicehall_matchmaking.queue import Ticket
from dicehall_server.accounts.profiles import Profiles
from dicehall_server.matches.records import Opening
from dicehall_server.matches.rooms import Rooms, new_match_id
from dicehall_server.runtime import metrics
from dicehall_server.seating.claims import Claim, Claims, Standing
from dicehall_server.seating.openings import bots, open_match, seeded
from dicehall_server.seating.roster import Roster
from dicehall_server.wire.replies import Wanted


@dataclass(frozen=True, slots=True)
class Reservation:
    ticket: Ticket
    seat: Seat
    claim: Claim
    claimed: Standing


@dataclass(frozen=True, slots=True)
class Usher:
    """What every public table needs in order to seat people."""

    rooms: Rooms
    claims: Claims
    roster: Roster
    profiles: Profiles
    turn_seconds: float


class PublicTable:
    def __init__(self, usher: Usher, wanted: Wanted, level: str | None = None) -> None:
        self._usher, self._wanted, self._level = usher, wanted, level
        self._match = new_match_id()

    async def reserve(self, ticket: Ticket) -> Reservation | None:
        claims = self._usher.claims
        profile = await self._usher.profiles.documents.get(ticket.player)
        while profile:
            standing = await claims.standing(ticket.player)
            if standing.wait is None or standing.wait.ticket.id != ticket.id:
                break
            claim = Claim(self._match)
            if claimed := await claims.write(standing, standing.wait, claim):
                return Reservation(ticket, profile.seat(), claim, claimed)
        return None

    async def open(self, reservations: list[Reservation]) -> bool:
        usher, wanted = self._usher, self._wanted
        setup = Setup(wanted.game, wanted.players, wanted.options, usher.turn_seconds, private=False)
        seats = tuple(each.seat for each in reservations) + bots(
            wanted.players - len(reservations), self._level
        )
        opening = Opening(seeded(setup), seats, tuple(each.claim.id for each in reservations))
        if not await open_match(usher.rooms.room(self._match, new=True), opening):
            return False
        for each in reservations:
            metrics.queue_wait.observe(max(time.time() - each.ticket.since / 1e6, 0))
            usher.roster.moved(each.ticket.player)
        return True

    async def release(self, reservation: Reservation) -> None:
        await self._usher.claims.undo(reservation.claimed)
