"""The operator's public tournaments. The next of each is always open for entries."""

import contextlib
import re
from collections.abc import Sequence
from datetime import UTC, datetime, time, timedelta, tzinfo
from functools import partial
from urllib.parse import parse_qsl
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, select

from dicehall_engine import Refusal
from dicehall_server.runtime.clock import SECOND, Clock
from dicehall_server.runtime.limits import Address
from dicehall_server.seating.codes import new_code
from dicehall_server.storage.database.database import Database
from dicehall_server.tournaments import records
from dicehall_server.tournaments.planning import Planning
from dicehall_server.tournaments.progress import Progress
from dicehall_server.tournaments.records import CODE_LENGTH, Stored
from dicehall_server.tournaments.tables import tournaments
from dicehall_server.tournaments.terms import USUAL_TURN, Terms, TournamentWish, terms_of

DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
EXAMPLE = "game=ludo&players=4&days=fri&at=18:00&zone=Asia/Kolkata"

_TIME = re.compile(r"([01]?[0-9]|2[0-3]|\*):([0-5][0-9])")
_SELF = Address("tournaments", exempt=True)
_row = tournaments.c


class Recurrence(Struct, frozen=True):
    text: str
    wish: TournamentWish
    days: list[int]
    times: list[time]
    zone: tzinfo

    def next_after(self, now: int) -> int:
        today = datetime.fromtimestamp(now / SECOND, self.zone).date()
        dates = [today + timedelta(ahead) for ahead in range(8)]
        starts = (
            int(datetime.combine(date, at, self.zone).timestamp()) * SECOND
            for date in dates
            if date.weekday() in self.days
            for at in self.times
        )
        return min(start for start in starts if start > now)


def recurrence(text: str) -> Recurrence:
    """Raises ValueError, with the cause."""
    fields = dict(parse_qsl(text, keep_blank_values=True))
    days, zone = fields.pop("days", " ".join(DAYS)).lower().split(), fields.pop("zone", None)
    at = _TIME.fullmatch(fields.pop("at", ""))
    if not at:
        raise ValueError(f"needs a time, such as at=18:00 or at=*:30 for every hour, as in {EXAMPLE}")
    if not days or not set(days) <= set(DAYS):
        raise ValueError(f"takes days from {'+'.join(DAYS)}")
    times = [time(hour, int(at[2])) for hour in (range(24) if at[1] == "*" else [int(at[1])])]
    named = set(TournamentWish.__struct_fields__)
    options = {name: _option(fields.pop(name)) for name in set(fields) - named}
    try:
        wish = msgspec.convert(
            {"latecomers": "welcome", **fields, "options": options}, TournamentWish, strict=False
        )
        terms_of(wish, USUAL_TURN)
    except (msgspec.ValidationError, Refusal) as error:
        raise ValueError(f"cannot be played: {str(error).rstrip('.')}") from None
    try:
        return Recurrence(
            text, wish, [DAYS.index(day) for day in days], times, ZoneInfo(zone) if zone else UTC
        )
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ValueError(f"has the zone {zone!r}, which is no time zone like Europe/Madrid") from None


def _option(text: str) -> object:
    with contextlib.suppress(ValueError):
        return msgspec.json.decode(text)
    return text


class Recurring:
    def __init__(
        self, recurrences: Sequence[Recurrence], database: Database, planning: Planning, clock: Clock
    ) -> None:
        self._recurrences, self._database, self._planning, self._clock = (
            recurrences,
            database,
            planning,
            clock,
        )
        self._listed: dict[str, int] = {}
        """For each, the start that is known to be in the database."""

    async def list_next(self) -> list[str]:
        """The codes of those that are new to this process. It reads nothing until one has started."""
        made = []
        for each in self._recurrences:
            now = self._clock.now()
            if self._listed.get(each.text, 0) <= now:
                start, terms = each.next_after(now), await self._planning.terms(each.wish, _SELF)
                made.append(await self._database.write(partial(self._list, each, terms, start)))
                self._listed[each.text] = start
        return made

    async def drop_unwanted(self) -> None:
        """Those that have not started, and whose setting has gone or changed."""
        wanted = {each.text for each in self._recurrences}
        waiting = (_row.occasion.is_not(None), _row.status == "waiting")

        def drop(connection: Connection) -> None:
            for occasion in connection.scalars(select(_row.occasion).where(*waiting)).all():
                if occasion.partition(" ")[2] not in wanted:
                    connection.execute(tournaments.delete().where(_row.occasion == occasion, *waiting))

        await self._database.write(drop)

    def _list(self, each: Recurrence, terms: Terms, start: int, connection: Connection) -> str:
        occasion = f"{start} {each.text}"
        while not (code := connection.scalar(select(_row.code).where(_row.occasion == occasion))):
            new = Stored(new_code(CODE_LENGTH), None, True, terms, Progress(until=start), 1)
            records.insert(connection, new, occasion, self._clock.now())
        return str(code)
