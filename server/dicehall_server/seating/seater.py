"""The one way to seat people: reserve each player, have a match's log confirm them, then tell their sockets.

A queue, a private room and a rematch differ only in whom they will reserve, and in how they lay the table.
"""

import contextlib
import secrets
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace

import msgspec

from dicehall_engine import Refusal, dice, facts
from dicehall_engine.seating import Seat
from dicehall_engine.table import Setup
from dicehall_server.accounts.profiles import Profile, Profiles
from dicehall_server.matches.records import Opening
from dicehall_server.matches.room import Room
from dicehall_server.matches.state import MatchState
from dicehall_server.runtime import metrics
from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.failures import Unavailable
from dicehall_server.seating.claims import Claim, Claims, Standing
from dicehall_server.seating.policy import Policy
from dicehall_server.seating.roster import Player, Roster


@dataclass(frozen=True, slots=True)
class Reservation:
    seat: Seat
    claim: Claim
    claimed: Standing
    """Where the player stood before, with the record as it is stored now."""


Layout = Callable[[list[Reservation]], Opening | None]
"""From the reservations that still hold: the match to make, less its seed and claims; or None."""


class Seater:
    def __init__(
        self, claims: Claims, roster: Roster, profiles: Profiles, policy: Policy, clock: Clock
    ) -> None:
        self._policy = policy
        self._claims, self._roster, self._profiles, self._clock = claims, roster, profiles, clock

    def claim(self, match: str, id: str | None = None, rematch_of: str | None = None) -> Claim:
        """With an `id` that any process would choose, any process can repeat the seating."""
        return Claim(match, id or secrets.token_hex(6), self._clock.now(), rematch_of)

    async def reserve(
        self, player: str, claim: Claim, free: Callable[[Standing], bool], known: Standing | None = None
    ) -> Reservation | None:
        """None if the account is gone, or the player is barred or not `free`. `known` saves a read."""
        profile = await self._profiles.documents.get(player)
        return await self.reserve_for(profile, claim, free, known) if profile else None

    async def reserve_for(
        self, profile: Profile, claim: Claim, free: Callable[[Standing], bool], known: Standing | None = None
    ) -> Reservation | None:
        """As `reserve`, for a caller that has read many profiles at once."""
        player = profile.id
        while not self._policy.barred(player):
            standing, known = known or await self._claims.standing(player, own=claim), None
            if standing.claim and standing.claim.id == claim.id:
                return Reservation(profile.seat(), claim, standing)
            if not free(standing):
                break
            if claimed := await self._claims.write(
                standing, standing.wait, msgspec.structs.replace(claim, tokens=profile.tokens)
            ):
                return Reservation(profile.seat(), claim, claimed)
        return None

    async def seat_aside(self, player: str, match: str) -> Seat | None:
        """For a match that is never `exclusive`, and so needs no claim. None as for `reserve`."""
        profile = await self._profiles.documents.get(player)
        if profile is None or self._policy.barred(player):
            return None
        await self._claims.aside.add(player, match)
        return profile.seat()

    async def open(self, room: Room, reservations: Sequence[Reservation], layout: Layout) -> bool:
        """Whether this call made the match. A reservation that was voided meanwhile no longer holds."""

        def judge(state: MatchState, now: int) -> Opening | None:
            holding = [each for each in reservations if each.claim.id not in state.voided]
            opening = None if state.table else layout(holding)
            if opening is None:
                return None
            seats = opening.seats if opening.setup.private else tuple(map(self._in_public, opening.seats))
            claims = tuple(each.claim.id for each in holding)
            return msgspec.structs.replace(opening, setup=seeded(opening.setup), seats=seats, claims=claims)

        opened = await room.ask(judge)
        metrics.matches_opened.inc(opened)
        return opened

    async def sit(
        self, player: Player, room: Room, confirm: Callable[[Reservation], Awaitable[None]]
    ) -> None:
        """All the steps, for one player who asks for a seat. The caller holds the player's lock."""

        def free(standing: Standing) -> bool:
            standing.check_free()
            return True

        known = await self._roster.catch_up(player)
        reservation = await self.reserve(player.id, self.claim(room.id), free, known)
        if reservation is None:
            await self._policy.arriving.run(player.id)
            raise Refusal("bad_token", "This account no longer exists.")
        claim, before = reservation.claim, reservation.claimed
        try:
            await confirm(reservation)
        except Unavailable:
            self._roster.moved(player.id)
            raise
        except Refusal:
            await self.release(reservation)
            raise
        self._roster.show(player, Standing(player.id, before.stored, None, claim, room))
        self.announce(player.id, claim)
        with contextlib.suppress(Unavailable):
            await move_on(before)

    async def release(self, reservation: Reservation) -> None:
        """For a reservation that its maker knows will never be confirmed."""
        await self._claims.undo(reservation.claimed)

    def announce(self, player: str, claim: Claim, here_too: bool = True) -> None:
        self._roster.moved(player, here_too=here_too and not self._roster.shows(player, claim.id))

    def _in_public(self, seat: Seat | None) -> Seat | None:
        if seat is None or seat.bot:
            return seat
        return replace(seat, name=self._policy.public_name(seat.id, seat.name))


async def move_on(standing: Standing) -> None:
    """After queueing or sitting elsewhere: neither a rematch waits for this player, nor a paused match that
    went on at the same moment."""

    def judge(state: MatchState, now: int) -> facts.Leave | None:
        seat = state.seat_of(standing.player)
        waited_for = state.status == "finished" and not (state.agreed or state.need_table().setup.fixture)
        return facts.Leave(seat) if seat is not None and (waited_for or state.exclusive) else None

    if standing.room:
        await standing.room.ask(judge)


def seeded(setup: Setup) -> Setup:
    seed = secrets.token_bytes(32)
    return replace(setup, seed=seed.hex(), commitment=dice.commitment(seed).hex())
