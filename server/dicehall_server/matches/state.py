"""What a log adds up to: the table, and what only the server knows about it. Pure and immutable."""

import asyncio
import dataclasses
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from dicehall_engine import Refusal, dice, facts
from dicehall_engine.gathering import Gathering
from dicehall_engine.table import Table, apply, open_table
from dicehall_server.matches.erasing import without_name
from dicehall_server.matches.records import (
    QUEUE,
    ROOM,
    Admission,
    Agreed,
    Arrival,
    Entry,
    Erased,
    Keep,
    Opening,
    Origin,
    Settled,
    Void,
    unpack,
)

Events = list[dict[str, Any]]

REPLAY_SLICE = 50
"""Records replayed before other work gets a turn: under a millisecond."""

# A roll needs it twice: to draw the die, and to advance the state.
_next_chain = lru_cache(maxsize=1)(dice.advance)


class Ending(Struct, frozen=True):
    """The record with which a match finished or closed."""

    length: int
    head: bytes


class MatchState(Struct, frozen=True):
    head: bytes = b""
    length: int = 0
    seq: int = 0
    table: Table | None = None
    seed: bytes = b""
    chain: bytes = b""
    code: str | None = None
    origin: Origin = ROOM
    claims: frozenset[str] = frozenset()
    voided: frozenset[str] = frozenset()
    started_at: int = 0
    shown_at: int = 0
    """The time of the last update."""
    active_at: int = 0
    """The time of the last sign of life, from which expiry is counted."""
    resting_at: int = -1
    """The `seq` at which play stopped, for as long as nobody is connected."""
    placed: frozenset[int] = frozenset()
    forfeited: frozenset[int] = frozenset()
    """The seats that were given up in play, before they were `placed`."""
    missed: tuple[int, ...] = ()
    """In a slow match, the seat of each deadline that has passed since anyone last decided for themselves."""
    removed: frozenset[str] = frozenset()
    """The players whom the host of a slow room has removed. A lasting room's are in its gathering."""
    dice: bytes = b""
    """The seat and the die of each roll, except a bot's: whoever takes its seat does not inherit its luck."""
    ending: Ending | None = None
    settled: bool = False
    agreed: Agreed | None = None

    def need_table(self) -> Table:
        if self.table is None:
            raise Refusal("not_found", "There is no such match. It may have expired.")
        return self.table

    def seat_of(self, player: str) -> int | None:
        return None if self.table is None else self.table.seating.seat_of(player)

    def takes_part(self, player: str) -> bool:
        """With a seat, or as a host who has none."""
        table = self.table
        return table is not None and (self.seat_of(player) is not None or table.seating.presides(player))

    def need_seat(self, player: str) -> tuple[Table, int]:
        table = self.table
        seat = None if table is None else table.seating.seat_of(player)
        if table is None or seat is None:
            raise not_seated()
        return table, seat

    @property
    def status(self) -> str | None:
        return None if self.table is None else self.table.seating.status

    @property
    def over(self) -> bool:
        return self.ending is not None

    @property
    def slow(self) -> bool:
        return self.table is not None and self.table.setup.slow

    @property
    def exclusive(self) -> bool:
        """Whether its players can sit nowhere else for now."""
        table = self.table
        if table is None or self.over or self.slow:
            return False
        return not table.seating.paused or table.setup.fixture is not None

    @property
    def resting(self) -> bool:
        return self.resting_at == self.seq

    @property
    def voting(self) -> bool:
        """Whether someone has asked for a rematch, and the others may still join in."""
        return not self.agreed and self.need_table().seating.rematch_asked_at is not None

    @property
    def rematch_pending(self) -> bool:
        return self.continued and not self.need_table().seating.next_match

    @property
    def continued(self) -> bool:
        """Whether another match follows this one, or is about to."""
        return bool(self.agreed and (self.agreed.seats or self.agreed.lobby))

    def may_confirm(self, claim: str) -> bool:
        admits = self.status in (None, "waiting") or (self.status == "playing" and self.code is not None)
        return admits and claim not in self.voided and claim not in self.claims

    def dice_by_seat(self) -> list[list[int]]:
        rolls = list(zip(self.dice[::2], self.dice[1::2], strict=True))
        return [[die for by, die in rolls if by == seat] for seat in range(self.need_table().setup.players)]

    def roll(self, nonce: str, by: str) -> facts.Roll:
        return facts.Roll(dice.die(self.seed, _next_chain(self.chain, nonce)), nonce, by)


def not_seated() -> Refusal:
    return Refusal("not_seated", "You have no seat in the match that this connection follows.")


def advance(state: MatchState, id: bytes, at: int, entry: Entry) -> tuple[MatchState, Events | None]:
    """The state after one more record, and the events if clients are to see it; or a Refusal."""
    length = state.length + 1
    if isinstance(entry, (facts.Roll, facts.Move)):
        table, events = apply(state.need_table(), entry, at)
        seq, chain, rolled = state.seq + 1, state.chain, state.dice
        if isinstance(entry, facts.Roll):
            chain = _next_chain(chain, entry.nonce)
            if events[0].get("by") != "bot":
                rolled += bytes((events[0]["seat"], entry.die))
        for event in events:
            if event["type"] == "placed":
                state = replace(state, placed=state.placed | {event["seat"]})
        if table.setup.slow and entry.by != facts.AUTO:
            late = state.need_table().position.seat
            state = replace(state, missed=(*state.missed, late) if entry.by == facts.TIMEOUT else ())
        if table.seating.status == "finished":
            state = replace(state, ending=Ending(length, id))
        return replace(
            state,
            head=id,
            length=length,
            seq=seq,
            table=table,
            chain=chain,
            dice=rolled,
            shown_at=at,
            active_at=at,
        ), events

    state = replace(state, head=id, length=length)
    match entry:
        case Void(claim):
            return replace(state, voided=state.voided | {claim}), None
        case Keep(resting):
            return replace(state, active_at=at, resting_at=state.seq if resting else -1), None
        case Settled():
            return replace(state, settled=True), None
        case Agreed():
            return replace(state, agreed=entry), None
        case Erased(account):
            table = state.need_table()
            table = dataclasses.replace(table, seating=without_name(table.seating, account))
            resting_at = state.resting_at + state.resting
            return replace(state, seq=state.seq + 1, table=table, resting_at=resting_at), []
        case Opening(setup, seats, claims, code, host, origin, gathering):
            gathering = gathering or (Gathering() if code and not setup.slow else None)
            table, events = open_table(setup, seats, at, host, gathering=gathering)
            seed = bytes.fromhex(setup.seed or "")
            state = replace(
                state, seed=seed, chain=dice.commitment(seed), code=code, claims=frozenset(claims)
            )
            state = replace(state, origin=origin or (ROOM if setup.private else QUEUE))
        case Admission(fact, claim) | Arrival(fact, claim):
            table, events = apply(state.need_table(), fact, at)
            state = replace(state, claims=state.claims | {claim})
        case facts.Leave(seat, removed=True) if state.slow:
            table, events = apply(state.need_table(), entry, at)
            state = replace(state, removed=state.removed | {state.need_table().seating.occupant(seat).id})
        case _:
            table, events = apply(state.need_table(), entry, at)
    if state.status == "playing" or (isinstance(entry, Opening) and table.setup.fixture):
        gone = {number for number, seat in enumerate(table.seating.seats) if seat and seat.left}
        state = replace(state, forfeited=frozenset(gone - (state.placed - state.forfeited)))
        if isinstance(entry, facts.SetPaused | facts.ExtendClock):
            state = replace(state, active_at=at)
    if table.seating.over and not state.over:
        state = replace(state, ending=Ending(length, id))
    if state.status in (None, "waiting"):
        state = replace(state, active_at=at, started_at=at if table.seating.status == "playing" else 0)
    return replace(state, seq=state.seq + 1, table=table, shown_at=at), events


async def replay(state: MatchState, records: list[bytes], seen: Events | None = None) -> MatchState:
    """Advance over stored records, adding their events to `seen`."""
    for count, record in enumerate(records, 1):
        state, events = advance(state, *unpack(record))
        if seen is not None and events:
            seen += events
        if count % REPLAY_SLICE == 0:
            await asyncio.sleep(0)
    return state
