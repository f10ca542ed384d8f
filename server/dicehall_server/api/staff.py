"""The console's routes. Their paths make them staff-only, apart from the one by which an account joins."""

from typing import Annotated

from msgspec import Meta, Struct

from dicehall_engine import Refusal
from dicehall_server.api.routing import SignedIn, route
from dicehall_server.moderation.audit import Actor, LogPage
from dicehall_server.moderation.live_matches import MatchSummary
from dicehall_server.moderation.match_search import FoundMatches
from dicehall_server.moderation.office import Office
from dicehall_server.moderation.overview import Figures
from dicehall_server.moderation.players import PlayerSummary
from dicehall_server.moderation.reports import ReportPage
from dicehall_server.moderation.sampling import Sampling
from dicehall_server.wire.requests import Word

Cursor = Annotated[int, Meta(ge=1, lt=2**31)]


class StaffKey(Struct):
    key: Word


class SearchQuery(Struct):
    q: str = ""


class PlayerQuery(SearchQuery):
    suspended: bool = False


class LogQuery(Struct):
    before: Cursor | None = None
    player: Word | None = None


class InboxQuery(LogQuery):
    closed: bool = False


class FoundPlayers(Struct):
    players: list[PlayerSummary]


class NewName(Struct, forbid_unknown_fields=True):
    name: str | None = None


class Grounds(Struct, forbid_unknown_fields=True):
    reason: str


class NewSuspension(Grounds):
    hours: float | None = None


class StaffRoutes:
    def __init__(self, office: Office, sampling: Sampling) -> None:
        self._office, self._sampling = office, sampling

    @route("POST", "/api/me/staff")
    async def join(self, me: SignedIn, body: StaffKey) -> None:
        await self._office.staff.join(me.id, body.key)

    @route("GET", "/api/staff/overview")
    async def overview(self) -> Figures:
        await self._sampling.sample()
        return await self._office.overview.figures()

    @route("GET", "/api/staff/players")
    async def players(self, query: PlayerQuery) -> FoundPlayers:
        return FoundPlayers(await self._office.players.search(query.q, query.suspended))

    @route("GET", "/api/staff/players/{player}")
    async def player(self, player: str) -> PlayerSummary:
        return await self._office.players.one(player)

    @route("POST", "/api/staff/players/{player}/name")
    async def rename(self, staff: Actor, player: str, body: NewName) -> PlayerSummary:
        await self._office.sanctions.rename(staff, player, body.name)
        return await self.player(player)

    @route("PUT", "/api/staff/players/{player}/suspension")
    async def suspend(self, staff: Actor, player: str, body: NewSuspension) -> PlayerSummary:
        await self._office.sanctions.suspend(staff, player, body.reason, body.hours)
        return await self.player(player)

    @route("DELETE", "/api/staff/players/{player}/suspension")
    async def lift(self, staff: Actor, player: str) -> PlayerSummary:
        await self._office.sanctions.lift(staff, player)
        return await self.player(player)

    @route("GET", "/api/staff/matches")
    async def matches(self, query: SearchQuery) -> FoundMatches:
        return await self._office.matches.search(query.q)

    @route("POST", "/api/staff/matches/{match}/close")
    async def close(self, staff: Actor, match: str, body: Grounds) -> MatchSummary:
        return await self._office.matches.close(staff, match, body.reason)

    @route("GET", "/api/staff/reports")
    async def reports(self, query: InboxQuery) -> ReportPage:
        return await self._office.reports.page(query.closed, query.before, query.player)

    @route("POST", "/api/staff/reports/{report}/dismiss")
    async def dismiss(self, staff: Actor, report: str) -> None:
        if not (report.isascii() and report.isdigit() and len(report) < 10):
            raise Refusal("not_found", "That is not the number of a report.")
        await self._office.reports.dismiss(staff, int(report))

    @route("GET", "/api/staff/log")
    async def log(self, query: LogQuery) -> LogPage:
        return await self._office.audit.page(query.before, query.player)
