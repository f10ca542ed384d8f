"""Makes the match that a rematch vote agreed on. Any process can, and each step can be repeated."""

import asyncio
from dataclasses import replace

from dicehall_engine import facts
from dicehall_engine.seating import Seat
from dicehall_engine.table import Table
from dicehall_server.accounts.profiles import Profiles
from dicehall_server.matches.records import Agreed, Entry, Opening
from dicehall_server.matches.room import Room
from dicehall_server.matches.rooms import Rooms
from dicehall_server.matches.state import MatchState
from dicehall_server.runtime import metrics
from dicehall_server.seating.claims import Claim, Claims
from dicehall_server.seating.codes import Codes
from dicehall_server.seating.openings import bot_level, bots, seeded
from dicehall_server.seating.roster import Roster


class Rematches:
    def __init__(
        self, rooms: Rooms, codes: Codes, claims: Claims, roster: Roster, profiles: Profiles
    ) -> None:
        self._rooms, self._codes, self._claims = rooms, codes, claims
        self._roster, self._profiles = roster, profiles

    async def complete(self, old: Room) -> None:
        table, code, agreed = old.state.need_table(), old.state.code, old.state.agreed
        if agreed is None:
            return
        new = await self._rooms.open(agreed.match)
        players = {number: table.seating.occupant(number).id for number in agreed.seats}
        claims = {
            number: Claim(new.id, f"rematch-{new.id}-{number}", rematch_of=old.id) for number in players
        }
        if new.state.table is None:
            seats = await asyncio.gather(
                *(self._claim(players[number], claims[number]) for number in players)
            )
            claimed = {n: (seat, claims[n].id) for n, seat in zip(players, seats, strict=True) if seat}
            metrics.matches_opened.inc(
                await new.ask(lambda state, now: _opening(state, table, code, claimed))
            )
        opened = new.state.table is not None
        if opened and code:
            await self._codes.point(code, old.id, new.id)
        await old.ask(lambda state, now: _conclusion(state, agreed, opened))
        for number, player in players.items():
            self._roster.moved(player, here_too=not self._roster.shows(player, claims[number].id))

    async def _claim(self, player: str, claim: Claim) -> Seat | None:
        """The player's new seat, unless they have gone elsewhere."""
        profile = await self._profiles.documents.get(player)
        while profile:
            standing = await self._claims.standing(player, own=claim)
            if standing.claim and standing.claim.id == claim.id:
                return profile.seat()
            if standing.playing or standing.wait:
                break
            if await self._claims.write(standing, None, claim):
                return profile.seat()
        return None


def _opening(
    state: MatchState, old: Table, code: str | None, claimed: dict[int, tuple[Seat, str]]
) -> Opening | None:
    people = {number: each for number, each in claimed.items() if each[1] not in state.voided}
    if state.table is not None or not people:
        return None
    setup = old.setup
    stand_ins = iter(bots(setup.players - len(people), bot_level(setup.game, None)))
    seats = tuple(
        people[number][0] if number in people else seat if seat and seat.bot else next(stand_ins)
        for number, seat in enumerate(old.seating.seats)
    )
    host = old.seating.host
    return Opening(
        seeded(replace(setup, round=setup.round + 1, first_turn=old.turn_id + 1)),
        seats,
        tuple(claim for _, claim in people.values()),
        code,
        host if host is not None and host in people else min(people),
    )


def _conclusion(state: MatchState, agreed: Agreed, opened: bool) -> Entry | None:
    if state.agreed != agreed or not agreed.seats or state.need_table().seating.next_match:
        return None
    return facts.NextMatch(agreed.match) if opened else Agreed(agreed.match, ())
