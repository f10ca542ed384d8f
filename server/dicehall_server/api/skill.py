"""A player's Skill, the rankings, and the staff's list of those who agree with the computer."""

from typing import Annotated, Literal

from msgspec import Struct, json

from dicehall_server.api.routing import SignedIn, route
from dicehall_server.ratings.rankings import Period, Ranking, Rankings
from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.recent import Recent
from dicehall_server.skill.agreement import Suspects, suspects
from dicehall_server.skill.careers import Careers, SkillView
from dicehall_server.storage.database.database import Database
from dicehall_server.wire.marks import Shape

SHARED_SECONDS = 1


class PeriodQuery(Struct):
    period: Period = "all"


class LeagueQuery(PeriodQuery):
    league: Literal["people", "programs"] = "people"


class SkillRoutes:
    def __init__(
        self, careers: Careers, rankings: Rankings, database: Database, recent: Recent, clock: Clock
    ) -> None:
        self._careers, self._rankings, self._database = careers, rankings, database
        self._recent, self._clock = recent, clock

    @route("GET", "/api/me/skill")
    async def skill(self, me: SignedIn) -> SkillView:
        """How well this player chooses in Ludo, with the luck taken out."""
        return await self._careers.skill(me.id)

    @route("GET", "/api/rankings")
    async def rankings(self, me: SignedIn | None, query: LeagueQuery) -> Annotated[bytes, Shape(Ranking)]:
        """The best at public Ludo, by result. With a token, also that player's own place."""
        player = me.id if me else None

        async def work() -> bytes:
            return json.encode(await self._rankings.league(query.league, query.period, player))

        # Otherwise one stranger, asking as fast as allowed, would take every reader of the database.
        return await self._recent.answer(
            ("rankings", query.league, query.period, player), SHARED_SECONDS, work
        )

    @route("GET", "/api/me/rankings")
    async def among_friends(self, me: SignedIn, query: PeriodQuery) -> Ranking:
        """The same ratings, for this player and their friends alone."""
        return await self._rankings.among_friends(query.period, me.id)

    @route("GET", "/api/staff/agreement")
    async def agreement(self) -> Suspects:
        """The players who make Expert's move implausibly often in rated matches."""
        return await suspects(self._database, self._clock.now())
