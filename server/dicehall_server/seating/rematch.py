"""Makes the rematch or the lobby that follows a match. Any process can, and each step can be repeated."""

import asyncio
import contextlib
from functools import partial

from dicehall_engine import facts
from dicehall_server.matches.records import Agreed, Entry, Opening, Void
from dicehall_server.matches.room import Room
from dicehall_server.matches.rooms import Rooms, new_match_id
from dicehall_server.matches.state import MatchState
from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.failures import Withheld
from dicehall_server.seating.claims import Claim, Standing
from dicehall_server.seating.codes import Codes
from dicehall_server.seating.next_round import layout
from dicehall_server.seating.seater import Reservation, Seater

CALLED_OFF = "called-off"
"""Voided in the log of a match that is never to be made."""


class Rematches:
    def __init__(self, rooms: Rooms, codes: Codes, seater: Seater, clock: Clock) -> None:
        self._rooms, self._codes, self._seater, self._clock = rooms, codes, seater, clock

    async def back_to_lobby(self, old: Room, player: str) -> Room:
        """The match that follows one that is over. Unless it was agreed on already, that is a lobby, where
        this player and all who had asked for a rematch are seated."""

        def judge(state: MatchState, now: int) -> Agreed | None:
            seating = state.need_table().seating
            seats = tuple(sorted({*seating.rematch, *seating.seats_of(player)}))
            return None if state.continued else Agreed(new_match_id(), seats, lobby=True)

        while not (following := old.state.need_table().seating.next_match):
            await old.ask(judge)
            await self.complete(old)
        return await self._rooms.open(following)

    async def complete(self, old: Room) -> None:
        before, agreed = old.state, old.state.agreed
        if agreed is None:
            return
        new, seating = await self._rooms.open(agreed.match), before.need_table().seating
        claims = {
            seating.occupant(number).id: self._seater.claim(new.id, f"rematch-{new.id}-{number}", old.id)
            for number in agreed.seats
            if not seating.occupant(number).owner
        }
        if new.state.table is None:
            await self._make(new, before, claims)
        opened = new.state.table is not None
        if opened and before.code:
            await self._codes.point(before.code, old.id, new.id)
        await old.ask(lambda state, now: _conclusion(state, agreed, opened))
        # Those who follow the old match here are sent on by its conclusion.
        following = old.audience.player_ids if opened else ()
        for player, claim in claims.items():
            self._seater.announce(player, claim, here_too=player not in following)

    async def _make(self, new: Room, before: MatchState, claims: dict[str, Claim]) -> None:
        """Others may be at it too, and find otherwise: say, just after maintenance has ended. So the new log
        decides. It gets either the opening or word that the match is off, and then never the other."""

        def lay(holding: list[Reservation]) -> Opening | None:
            return None if CALLED_OFF in new.state.voided else layout(before, self._clock.now(), holding)

        reserved = await asyncio.gather(
            *(self._seater.reserve(player, claim, _not_elsewhere) for player, claim in claims.items())
        )
        held = [each for each in reserved if each]
        with contextlib.suppress(Withheld):
            await self._seater.open(new, held, lay)
        for id in (CALLED_OFF, *(claim.id for claim in claims.values())):
            if new.state.table is None:
                await new.ask(partial(_void_unless_made, id))
        if new.state.table is None:
            await asyncio.gather(*map(self._seater.release, held))


def _void_unless_made(id: str, state: MatchState, now: int) -> Void | None:
    return None if state.table or id in state.voided else Void(id)


def _not_elsewhere(standing: Standing) -> bool:
    return not standing.tied and not standing.wait


def _conclusion(state: MatchState, agreed: Agreed, opened: bool) -> Entry | None:
    if state.agreed != agreed or not state.rematch_pending:
        return None
    return facts.NextMatch(agreed.match) if opened else Agreed(agreed.match, ())
