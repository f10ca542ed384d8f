"""Routes about tournaments. Those that change one answer with it, as its own route would."""

from typing import Annotated

import msgspec
from anyio import to_thread
from msgspec import Meta, Struct
from starlette.responses import Response

from dicehall_server.api.http import SlicedResponse
from dicehall_server.api.routing import SignedIn, route
from dicehall_server.matches.rooms import Rooms
from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.limits import Address
from dicehall_server.runtime.recent import Recent
from dicehall_server.tournaments.boards import TournamentTables, boards
from dicehall_server.tournaments.books import Books
from dicehall_server.tournaments.entries import Entries
from dicehall_server.tournaments.organising import Organising
from dicehall_server.tournaments.planning import Planning, TournamentFit, TournamentQuestion
from dicehall_server.tournaments.register import Register, TournamentSummary
from dicehall_server.tournaments.spreadsheet import results_csv
from dicehall_server.tournaments.terms import MOST_ENTRANTS, TournamentWish
from dicehall_server.tournaments.views import Tournament, view
from dicehall_server.wire.marks import Shape

BOARD_SECONDS, RESULTS_SECONDS = 0.5, 5


class Top(Struct):
    top: Annotated[int, Meta(ge=0)] = MOST_ENTRANTS


class TablesQuery(Struct, frozen=True):
    round: Annotated[int, Meta(ge=0, le=1000)] = 0
    start: Annotated[int, Meta(ge=0, le=MOST_ENTRANTS)] = 0
    count: Annotated[int, Meta(ge=1, le=50)] = 12


class Extension(Struct):
    seconds: Annotated[float, Meta(ge=1, le=3600)]


class EntryChange(Struct):
    name: str | None = None
    admit: bool = False


class Tournaments(Struct):
    tournaments: list[TournamentSummary]


class TournamentListRoutes:
    def __init__(self, planning: Planning, register: Register) -> None:
        self._planning, self._register = planning, register

    @route("POST", "/api/tournaments/plan")
    async def plan(self, body: TournamentQuestion, address: Address) -> TournamentFit:
        return await self._planning.fit(body, address)

    @route("GET", "/api/tournaments")
    async def public(self, me: SignedIn | None) -> Tournaments:
        """The operator's, which are open to all."""
        return Tournaments(await self._register.public(me.id if me else None))

    @route("GET", "/api/me/tournaments")
    async def own(self, me: SignedIn) -> Tournaments:
        return Tournaments(await self._register.of(me.id))


class TournamentRoutes:
    def __init__(
        self,
        books: Books,
        organising: Organising,
        entries: Entries,
        rooms: Rooms,
        recent: Recent,
        clock: Clock,
    ) -> None:
        self._books, self._organising, self._entries = books, organising, entries
        self._rooms, self._recent, self._clock = rooms, recent, clock

    @route("POST", "/api/tournaments", 201)
    async def create(self, me: SignedIn, body: TournamentWish, address: Address) -> Tournament:
        """The organiser is not entered."""
        return await self.show(await self._organising.create(me.id, body, address), me, Top(), address)

    @route("GET", "/api/tournaments/{code}")
    async def show(self, code: str, me: SignedIn | None, query: Top, address: Address) -> Tournament:
        """`top` cuts the standings short."""
        player = me.id if me else None
        return view(await self._books.open(code, player, address), player, query.top, self._clock.now())

    @route("GET", "/api/tournaments/{code}/tables")
    async def tables(
        self, code: str, me: SignedIn | None, query: TablesQuery, address: Address
    ) -> Annotated[bytes, Shape(TournamentTables)]:
        book = await self._books.open(code, me.id if me else None, address)
        tournament = book.tournament

        async def work() -> bytes:
            round = query.round or tournament.progress.round
            return msgspec.json.encode(await boards(self._rooms, book, round, query.start, query.count))

        return await self._recent.answer(
            ("boards", tournament.code, tournament.version, query), BOARD_SECONDS, work
        )

    @route("GET", "/api/tournaments/{code}/results.csv")
    async def results(self, code: str, me: SignedIn | None, address: Address) -> Response:
        book = await self._books.open(code, me.id if me else None, address)
        tournament = book.tournament

        async def work() -> bytes:
            return await to_thread.run_sync(results_csv, book)

        headers = {
            "Content-Disposition": f'attachment; filename="tournament-{tournament.code}.csv"',
            "Cache-Control": "no-store",
        }
        text = await self._recent.answer(
            ("results", tournament.code, tournament.version), RESULTS_SECONDS, work
        )
        return SlicedResponse([text], 200, headers, "text/csv")

    @route("POST", "/api/tournaments/{code}/entries")
    async def enter(self, code: str, me: SignedIn, query: Top, address: Address) -> Tournament:
        await self._entries.enter(await self._code(code, me, address), me.profile, address)
        return await self.show(code, me, query, address)

    @route("DELETE", "/api/tournaments/{code}/entries/{player}")
    async def take_out(
        self, code: str, player: str, me: SignedIn, query: Top, address: Address
    ) -> Tournament:
        """With one's own id or `me`, a withdrawal. The organiser removes others."""
        await self._entries.take_out(
            await self._code(code, me, address), me.id, me.id if player == "me" else player, address
        )
        return await self.show(code, me, query, address)

    @route("PATCH", "/api/tournaments/{code}/entries/{player}")
    async def amend(
        self, code: str, player: str, me: SignedIn, body: EntryChange, query: Top, address: Address
    ) -> Tournament:
        await self._entries.amend(
            await self._code(code, me, address), me.id, player, body.name, body.admit, address
        )
        return await self.show(code, me, query, address)

    @route("POST", "/api/tournaments/{code}/start")
    async def start(self, code: str, me: SignedIn, query: Top, address: Address) -> Tournament:
        await self._organising.start(await self._code(code, me, address), me.id, address)
        return await self.show(code, me, query, address)

    @route("POST", "/api/tournaments/{code}/pause")
    async def pause(self, code: str, me: SignedIn, query: Top, address: Address) -> Tournament:
        await self._organising.pause(await self._code(code, me, address), me.id, address)
        return await self.show(code, me, query, address)

    @route("POST", "/api/tournaments/{code}/resume")
    async def resume(self, code: str, me: SignedIn, query: Top, address: Address) -> Tournament:
        await self._organising.resume(await self._code(code, me, address), me.id, address)
        return await self.show(code, me, query, address)

    @route("POST", "/api/tournaments/{code}/call-time")
    async def call_time(self, code: str, me: SignedIn, query: Top, address: Address) -> Tournament:
        await self._organising.call_time(await self._code(code, me, address), me.id, address)
        return await self.show(code, me, query, address)

    @route("POST", "/api/tournaments/{code}/end")
    async def end(self, code: str, me: SignedIn, query: Top, address: Address) -> Tournament:
        await self._organising.end(await self._code(code, me, address), me.id, address)
        return await self.show(code, me, query, address)

    @route("POST", "/api/tournaments/{code}/extend")
    async def extend(
        self, code: str, me: SignedIn, body: Extension, query: Top, address: Address
    ) -> Tournament:
        await self._organising.extend(await self._code(code, me, address), me.id, address, body.seconds)
        return await self.show(code, me, query, address)

    async def _code(self, typed: str, me: SignedIn, address: Address) -> str:
        return (await self._books.find(typed, me.id, address)).code
