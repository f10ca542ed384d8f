"""Skill, ratings and rankings."""

from collections.abc import Callable
from functools import partial

from dicehall_server.api.routing import Api
from dicehall_server.api.skill import SkillRoutes
from dicehall_server.ratings.rankings import Rankings
from dicehall_server.ratings.recording import drop_from_bands, purge_past_weeks, rate
from dicehall_server.skill.careers import Careers
from dicehall_server.skill.scorer import LOOK_SECONDS, Scorer, list_unscored
from dicehall_server.storage.database.database import no_database
from dicehall_server.wiring.core import AccountParts, Foundation, MatchParts

PURGE_SECONDS = 3600


class SkillParts:
    """`scorer` is None without a database."""

    def __init__(
        self,
        base: Foundation,
        matches: MatchParts,
        accounts: AccountParts,
        public_name: Callable[[str, str], str],
        api: Api,
    ) -> None:
        database, archive, clock = base.database, matches.archive, base.clock
        self.scorer: Scorer | None = None
        if not (database and archive and accounts.documents):
            api.refuse(SkillRoutes, no_database)
            return

        self.scorer = Scorer(database, archive, base.analyst.long, clock)
        careers, rankings = Careers(database), Rankings(database, public_name, clock)
        archive.recorders.append(list_unscored)
        archive.judges.append(rate)
        accounts.documents.before_deleting.append(drop_from_bands)
        accounts.own_data.sections |= {"skill": careers.export, "ratings": rankings.export}
        api.serve(SkillRoutes(careers, rankings, database, base.recent, clock))
        base.tasks.repeat(LOOK_SECONDS, self.scorer.catch_up)
        base.tasks.repeat(PURGE_SECONDS, partial(purge_past_weeks, database, clock))
