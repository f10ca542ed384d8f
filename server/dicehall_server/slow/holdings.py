"""The slow matches that each player has. They are listed aside, so the one live seat stays free."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any, cast

from msgspec import Struct

from dicehall_engine import Refusal, view
from dicehall_engine.seating import Seat
from dicehall_server.matches.outages import Outages
from dicehall_server.matches.room import Room
from dicehall_server.runtime.failures import Unavailable, Withheld
from dicehall_server.seating.aside import Aside
from dicehall_server.seating.policy import Policy
from dicehall_server.seating.seater import Seater
from dicehall_server.slow.rules import MOST_MATCHES, OFFER
from dicehall_server.wire import shapes


class SlowGlance(Struct):
    match: str
    game: shapes.GameName
    players: int
    options: shapes.Options
    turn_seconds: float
    seats: list[shapes.Seat | None]


class HeldMatch(SlowGlance):
    status: shapes.Status
    seat: int
    code: str | None
    offer: bool
    your_turn: bool
    turn_seat: int | None
    deadline: int | None


class Holdings:
    def __init__(self, aside: Aside, seater: Seater, policy: Policy, outages: Outages) -> None:
        self._aside, self._seater, self._policy, self._outages = aside, seater, policy, outages

    async def of(self, player: str) -> list[HeldMatch]:
        """The player's turn first, the most urgent on top; then those in play; then those that wait."""
        rooms = await self._aside.matches(player)
        held = [self._described(room, player) for room in rooms if room.state.slow and _seats(room, player)]
        return sorted(
            held,
            key=lambda each: (not each.your_turn, each.status == "waiting", each.deadline or 0, each.match),
        )

    @asynccontextmanager
    async def reserved(self, players: Sequence[str], room: Room, public: bool) -> AsyncIterator[list[Seat]]:
        """Seats for the block to put in the match. Each is listed before it is counted, so that two
        processes cannot both give a player their last place."""
        await self._outages.begin()
        try:
            yield [await self._reserve(player, room, public) for player in players]
        except Refusal as refusal:
            if isinstance(refusal, Unavailable) and not isinstance(refusal, Withheld):
                raise  # The seats may have been written.
            for player in players:
                if not _seats(room, player):
                    await self._aside.remove(player, room.id)
            raise

    async def _reserve(self, player: str, room: Room, public: bool) -> Seat:
        seat = await self._seater.seat_aside(player, room.id)
        if seat is None:
            raise Refusal("not_found", "One of the players has no account that can play.")
        others = [each.state for each in await self._aside.expected(player) if each.id != room.id]
        if sum(state.table is None or state.slow for state in others) >= MOST_MATCHES:
            raise Refusal(
                "rate_limited",
                f"A player can have {MOST_MATCHES} turn-a-day matches. One must end, or be left, first.",
                {"key": "slow.too_many", "values": {"most": MOST_MATCHES}},
            )
        return replace(seat, name=self._policy.public_name(seat.id, seat.name)) if public else seat

    def _described(self, room: Room, player: str) -> HeldMatch:
        state = room.state
        table, seat = state.need_seat(player)
        waited_for = table.position.seat if table.deadline else None
        return HeldMatch(
            **glance(room),
            status=cast(shapes.Status, table.seating.status),
            seat=seat,
            code=state.code,
            offer=state.origin == OFFER,
            your_turn=waited_for == seat,
            turn_seat=waited_for,
            deadline=table.deadline and table.deadline + self._outages.owed(state),
        )


def glance(room: Room) -> dict[str, Any]:
    shown = view.state(room.state.need_table()) | {"match": room.id}
    return {name: shown[name] for name in SlowGlance.__struct_fields__}


def people_in(room: Room) -> list[str]:
    seating = room.state.need_table().seating
    return [seating.occupant(seat).id for seat in seating.humans]


def _seats(room: Room, player: str) -> bool:
    return room.state.seat_of(player) is not None
