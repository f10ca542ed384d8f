"""Making a tournament, and what its organiser may do to its course."""

from collections.abc import Callable
from functools import partial

from sqlalchemy import Connection, func, select

from dicehall_engine import Refusal
from dicehall_server.runtime.clock import HOUR, SECOND, Clock
from dicehall_server.runtime.failures import Withheld
from dicehall_server.runtime.limits import Address, Limits, Window, refuse
from dicehall_server.seating.capacity import Capacity
from dicehall_server.seating.codes import new_code
from dicehall_server.storage.database.database import Database
from dicehall_server.tournaments import records
from dicehall_server.tournaments.director import Director
from dicehall_server.tournaments.planning import Planning
from dicehall_server.tournaments.progress import Progress
from dicehall_server.tournaments.records import CODE_LENGTH, Stored
from dicehall_server.tournaments.rounds import open_round
from dicehall_server.tournaments.tables import tournaments
from dicehall_server.tournaments.terms import FEWEST_ENTRANTS, LONGEST_ROUND, TournamentWish

MOST_UNFINISHED = 20
"""For one organiser."""
NEW_AN_HOUR, ORDERS_AN_HOUR = 200, 2000
"""From one address. An order may mean a visit to every table."""

_row = tournaments.c


class Organising:
    def __init__(
        self,
        database: Database,
        planning: Planning,
        director: Director,
        withheld: Callable[[], Withheld | None],
        limits: Limits,
        capacity: Capacity,
        clock: Clock,
    ) -> None:
        self._database, self._planning, self._director = database, planning, director
        self._withheld, self._rooms, self._capacity, self._clock = withheld, limits.rooms, capacity, clock
        self._new = Window(clock, "tournaments", NEW_AN_HOUR, HOUR, "Your network has made many tournaments.")
        self._orders = Window(
            clock,
            "tournament_orders",
            ORDERS_AN_HOUR,
            HOUR,
            "Your network has changed tournaments very often.",
        )

    async def create(self, organiser: str, wish: TournamentWish, address: Address) -> str:
        if refusal := self._withheld():
            raise refusal
        self._new.check(address)
        terms = await self._planning.terms(wish, address)
        unfinished = select(func.count()).where(_row.organiser_id == organiser, _row.status != "finished")

        def store(connection: Connection) -> str:
            if (connection.scalar(unfinished) or 0) >= MOST_UNFINISHED:
                refuse(
                    "tournaments",
                    address,
                    f"You have {MOST_UNFINISHED} unfinished tournaments. End one first.",
                )
            while True:
                new = Stored(new_code(CODE_LENGTH), organiser, False, terms, Progress(), 1)
                if records.insert(connection, new, None, self._clock.now()):
                    return new.code

        self._new.spend(address)
        return await self._database.write(store, durable=True)

    async def start(self, code: str, organiser: str, address: Address) -> None:
        """The first round, or in a break the next one. In a round there is nothing to do."""
        withheld, opened = self._withheld(), []
        self._capacity.check(address)
        self._rooms.check(address)

        def begin(connection: Connection, locked: Stored, now: int) -> None:
            progress = locked.progress
            if progress.in_round:
                return
            if withheld:
                raise withheld
            entered = sum(entry.active for entry in records.entries(connection, code))
            if not progress.round and entered < FEWEST_ENTRANTS:
                raise Refusal("too_few", f"A tournament needs {FEWEST_ENTRANTS} entrants, and has {entered}.")
            progress.resume(now)
            open_round(connection, locked, now)
            opened.append(progress.playing)

        await self._order(code, organiser, address, begin)
        for _ in range(sum(opened)):
            self._rooms.count(address)

    async def pause(self, code: str, organiser: str, address: Address) -> None:
        await self._order(code, organiser, address, lambda _, locked, now: _begun(locked).pause(now))

    async def resume(self, code: str, organiser: str, address: Address) -> None:
        await self._order(code, organiser, address, lambda _, locked, now: _begun(locked).resume(now))

    async def call_time(self, code: str, organiser: str, address: Address) -> None:
        await self._order(code, organiser, address, lambda _, locked, now: _begun(locked).call_time())

    async def extend(self, code: str, organiser: str, address: Address, seconds: float) -> None:
        await self._order(code, organiser, address, partial(_extend, seconds))

    async def end(self, code: str, organiser: str, address: Address) -> None:
        await self._order(
            code, organiser, address, lambda _, locked, now: locked.progress.end(now), ends=True
        )

    async def _order(
        self,
        code: str,
        organiser: str,
        address: Address,
        change: Callable[[Connection, Stored, int], None],
        ends: bool = False,
    ) -> None:
        def apply(connection: Connection) -> None:
            locked, now = records.read(connection, code, lock=True), self._clock.now()
            check_organiser(locked, organiser)
            if not (ends and locked.progress.phase == "over"):
                check_unfinished(locked)
                change(connection, locked, now)
                records.save(connection, locked, now)

        self._orders.spend(address)
        await self._database.write(apply, durable=True)
        self._director.attend(code, everywhere=True)


def check_organiser(tournament: Stored, player: str) -> None:
    if tournament.organiser != player:
        raise Refusal("not_organiser", "Only the tournament's organiser can do that.")


def check_unfinished(tournament: Stored) -> None:
    if tournament.progress.phase == "over":
        raise Refusal("wrong_phase", "The tournament has finished.")


def _begun(tournament: Stored) -> Progress:
    if tournament.progress.phase == "entry":
        raise Refusal("wrong_phase", "The tournament has not started.")
    return tournament.progress


def _extend(seconds: float, connection: Connection, locked: Stored, now: int) -> None:
    progress = _begun(locked)
    if progress.until is None:
        raise Refusal("wrong_phase", "Time has been called, and the tables are on their last lap.")
    progress.until += int(seconds * SECOND)
    if progress.until - (progress.paused_at or now) > 2 * LONGEST_ROUND * SECOND:
        raise Refusal("bad_options", f"The clock takes at most {2 * LONGEST_ROUND // 3600} hours.")
