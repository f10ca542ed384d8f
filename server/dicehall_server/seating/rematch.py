"""Makes the match that a rematch vote agreed on. Any process can, and each step can be repeated."""

import asyncio
from dataclasses import replace
from functools import partial

from dicehall_engine import facts
from dicehall_server.matches.records import Agreed, Entry, Opening
from dicehall_server.matches.room import Room
from dicehall_server.matches.rooms import Rooms
from dicehall_server.matches.state import MatchState
from dicehall_server.seating.bots import bot_level, bots
from dicehall_server.seating.claims import Standing
from dicehall_server.seating.codes import Codes
from dicehall_server.seating.seater import Reservation, Seater


class Rematches:
    def __init__(self, rooms: Rooms, codes: Codes, seater: Seater) -> None:
        self._rooms, self._codes, self._seater = rooms, codes, seater

    async def complete(self, old: Room) -> None:
        before, agreed = old.state, old.state.agreed
        if agreed is None:
            return
        new, seating = await self._rooms.open(agreed.match), before.need_table().seating
        claims = {
            seating.occupant(number).id: self._seater.claim(new.id, f"rematch-{new.id}-{number}", old.id)
            for number in agreed.seats
        }
        if new.state.table is None:
            reserved = await asyncio.gather(
                *(self._seater.reserve(player, claim, _not_elsewhere) for player, claim in claims.items())
            )
            await self._seater.open(new, [each for each in reserved if each], partial(_layout, before))
        opened = new.state.table is not None
        if opened and before.code:
            await self._codes.point(before.code, old.id, new.id)
        await old.ask(lambda state, now: _conclusion(state, agreed, opened))
        for player, claim in claims.items():
            self._seater.announce(player, claim)


def _not_elsewhere(standing: Standing) -> bool:
    return not standing.playing and not standing.wait


def _layout(before: MatchState, holding: list[Reservation]) -> Opening | None:
    """Everyone keeps their seat, and bots take the place of those who have gone."""
    if not holding:
        return None
    old, people = before.need_table(), {each.seat.id: each.seat for each in holding}
    setup, host = old.setup, old.seating.host
    stand_ins = iter(bots(setup.players - len(people), bot_level(setup.game, None)))
    earlier = [old.seating.occupant(number) for number in range(setup.players)]
    seats = tuple(people.get(seat.id) or (seat if seat.bot else next(stand_ins)) for seat in earlier)
    staying = [number for number, seat in enumerate(earlier) if seat.id in people]
    return Opening(
        replace(setup, round=setup.round + 1, first_turn=old.turn_id + 1),
        seats,
        code=before.code,
        host=host if host is not None and host in staying else staying[0],
        origin=before.origin,
    )


def _conclusion(state: MatchState, agreed: Agreed, opened: bool) -> Entry | None:
    if state.agreed != agreed or not state.rematch_pending:
        return None
    return facts.NextMatch(agreed.match) if opened else Agreed(agreed.match, ())
