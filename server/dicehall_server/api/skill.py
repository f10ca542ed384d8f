"""A player's Skill, the rankings, and the staff's list of those who agree with the computer."""

from typing import Literal

from msgspec import Struct

from dicehall_server.api.routing import SignedIn, route
from dicehall_server.ratings.rankings import Period, Ranking, Rankings
from dicehall_server.runtime.clock import Clock
from dicehall_server.skill.agreement import Suspects, suspects
from dicehall_server.skill.careers import Careers, SkillView
from dicehall_server.storage.database.database import Database


class PeriodQuery(Struct):
    period: Period = "all"


class LeagueQuery(PeriodQuery):
    league: Literal["people", "programs"] = "people"


class SkillRoutes:
    def __init__(self, careers: Careers, rankings: Rankings, database: Database, clock: Clock) -> None:
        self._careers, self._rankings, self._database, self._clock = careers, rankings, database, clock

    @route("GET", "/api/me/skill")
    async def skill(self, me: SignedIn) -> SkillView:
        """How well this player chooses in Ludo, with the luck taken out."""
        return await self._careers.skill(me.id)

    @route("GET", "/api/rankings")
    async def rankings(self, me: SignedIn | None, query: LeagueQuery) -> Ranking:
        """The best at public Ludo, by result. With a token, also that player's own place."""
        return await self._rankings.league(query.league, query.period, me.id if me else None)

    @route("GET", "/api/me/rankings")
    async def among_friends(self, me: SignedIn, query: PeriodQuery) -> Ranking:
        """The same ratings, for this player and their friends alone."""
        return await self._rankings.among_friends(query.period, me.id)

    @route("GET", "/api/staff/agreement")
    async def agreement(self) -> Suspects:
        """The players who make Expert's move implausibly often in rated matches."""
        return await suspects(self._database, self._clock.now())
