"""Makes the rematch or the lobby that follows a match. Any process can, and each step can be repeated."""

import asyncio
from functools import partial

from dicehall_engine import facts
from dicehall_server.matches.records import Agreed, Entry
from dicehall_server.matches.room import Room
from dicehall_server.matches.rooms import Rooms, new_match_id
from dicehall_server.matches.state import MatchState
from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.failures import Withheld
from dicehall_server.seating.claims import Standing
from dicehall_server.seating.codes import Codes
from dicehall_server.seating.next_round import layout
from dicehall_server.seating.seater import Seater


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
            reserved = await asyncio.gather(
                *(self._seater.reserve(player, claim, _not_elsewhere) for player, claim in claims.items())
            )
            lay = partial(layout, before, self._clock.now())
            held = [each for each in reserved if each]
            try:
                await self._seater.open(new, held, lay)
            except Withheld:
                await asyncio.gather(*map(self._seater.release, held))
        opened = new.state.table is not None
        if opened and before.code:
            await self._codes.point(before.code, old.id, new.id)
        await old.ask(lambda state, now: _conclusion(state, agreed, opened))
        for player, claim in claims.items():
            self._seater.announce(player, claim)


def _not_elsewhere(standing: Standing) -> bool:
    return not standing.tied and not standing.wait


def _conclusion(state: MatchState, agreed: Agreed, opened: bool) -> Entry | None:
    if state.agreed != agreed or not state.rematch_pending:
        return None
    return facts.NextMatch(agreed.match) if opened else Agreed(agreed.match, ())
