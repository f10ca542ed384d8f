"""Finding and closing matches, in a server or from the command line."""

import re

from msgspec import Struct
from sqlalchemy import Connection, select

from dicehall_engine import Refusal
from dicehall_server.accounts.result_tables import result_seats, results
from dicehall_server.moderation.audit import Actor
from dicehall_server.moderation.errands import NoServer, RunErrand
from dicehall_server.moderation.live_matches import MOST_LISTED, Errand, MatchSummary, SeatSummary
from dicehall_server.moderation.lookups import is_player_id, one_line
from dicehall_server.storage.database.database import Database

_MATCH_ID = re.compile(r"\b[0-9a-f]{24}\b")
_seat, _result = result_seats.c, results.c


class FoundMatches(Struct):
    matches: list[MatchSummary]
    live: bool
    """False if no server answered, so that matches in play are missing."""


class MatchSearch:
    def __init__(self, database: Database, run: RunErrand) -> None:
        self._database, self._run = database, run

    async def search(self, text: str) -> FoundMatches:
        """By a match's id or link, a room's code or a player's id. With none, the public matches in play."""
        text = one_line(text, "search", needed=False)
        if match := _MATCH_ID.search(text):
            errand = Errand("match", match[0])
        else:
            errand = Errand("seat_of" if is_player_id(text) else "code" if text else "public", text)
        try:
            found = FoundMatches(await self._run(errand), live=True)
        except NoServer:
            found = FoundMatches([], live=False)
        finished = await self._database.read(lambda connection: _finished(connection, errand))
        listed = {each.id for each in found.matches}
        found.matches += [each for each in finished if each.id not in listed]
        return found

    async def close(self, actor: Actor, match: str, reason: str) -> MatchSummary:
        """It ends with no result, and its seed is revealed."""
        if not _MATCH_ID.fullmatch(match):
            raise Refusal("not_found", "That is not the id of a match.")
        return (await self._run(Errand("close", match, actor, one_line(reason, "reason"))))[0]


def _finished(connection: Connection, errand: Errand) -> list[MatchSummary]:
    if errand.kind == "seat_of":
        played = select(_seat.match_id).where(_seat.player_id == errand.subject)
        ids = list(connection.scalars(played.order_by(_seat.finished_at.desc()).limit(MOST_LISTED)))
    else:
        ids = [errand.subject] if errand.kind == "match" else []
    query = select(_result.match_id, _result.game, _result.origin, _result.finished_at)
    found = {
        id: MatchSummary(id, game, "finished", origin, at, [])
        for id, game, origin, at in connection.execute(query.where(_result.match_id.in_(ids)))
    }
    seats = select(_seat.match_id, _seat.player_id, _seat.name, _seat.forfeited)
    for id, *seat in connection.execute(seats.where(_seat.match_id.in_(found)).order_by(_seat.seat)):
        found[id].seats.append(SeatSummary(*seat))
    return sorted(found.values(), key=lambda each: -each.at)
