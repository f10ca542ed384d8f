"""The archive with Skill and ratings on it, and no server: on a SQLite file and on PostgreSQL."""

import itertools

import pytest

from dicehall_server.ratings.rankings import Rankings
from dicehall_server.ratings.recording import drop_from_bands, rate
from dicehall_server.skill.careers import Careers
from dicehall_server.skill.scorer import Scorer, list_unscored
from tests.database.conftest import database, new_address  # noqa: F401
from tests.database.logs import Log
from tests.database.test_results import Parts


class InThisProcess:
    async def run(self, asker, work, *values):
        return work(*values)


class Club(Parts):
    def __init__(self, database, clock):  # noqa: F811
        super().__init__(database, clock)
        self.archive.recorders.append(list_unscored)
        self.archive.judges.append(rate)
        self.documents.before_deleting.append(drop_from_bands)
        self.lane, self.careers = InThisProcess(), Careers(database)
        self.scorer = Scorer(database, self.archive, self.lane, clock)
        self.rankings = Rankings(database, lambda id, name: f"shown {id}", clock)
        self._seeds = itertools.count()

    def match(self, *seats, game="ludo", private=False):
        """Quick, and begun so long ago that it is over by now."""
        options = {"tokens": 2, "start_out": True} if game == "ludo" else {}
        return Log(seats, game, next(self._seeds), self.clock.now() - 7_200_000, private, **options)

    async def standing(self, player, period="all", league="people"):
        return (await self.rankings.league(league, period, player)).me


@pytest.fixture
def club(database, clock):  # noqa: F811
    week = 7 * 86_400_000
    # A Thursday, so that no test straddles two weeks by chance.
    clock.move_to((clock.now() // week + 1) * week)
    return Club(database, clock)
