"""The announcement and maintenance. Each comes from a flag, or from staff, who need a database."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from sqlalchemy import Connection, select

from dicehall_engine import Refusal
from dicehall_server import cleaning
from dicehall_server.moderation.audit import Actor, Audit
from dicehall_server.runtime.clock import DAY, MINUTE, Clock
from dicehall_server.runtime.events import Notice
from dicehall_server.runtime.failures import Withheld
from dicehall_server.settings import Settings
from dicehall_server.site.tables import site_notices
from dicehall_server.storage.database.database import Database
from dicehall_server.storage.database.schema import insert_into

LONGEST_TEXT, MOST_MINUTES = 300, 366 * DAY // MINUTE

Kind = Literal["announcement", "maintenance"]
_row = site_notices.c


class SiteNotice(Struct, frozen=True):
    """`ends` is null for one that stands until it is taken down."""

    text: str
    starts: int = 0
    ends: int | None = None


class NoticeWish(Struct, forbid_unknown_fields=True):
    text: Annotated[str, Meta(max_length=LONGEST_TEXT)] = ""
    in_minutes: Annotated[float, Meta(ge=0, le=MOST_MINUTES)] = 0
    for_minutes: Annotated[float, Meta(gt=0, le=MOST_MINUTES)] | None = None


class PostedNotices(Struct, frozen=True):
    """Those that stand, or are yet to start."""

    announcement: SiteNotice | None = None
    maintenance: SiteNotice | None = None


class StaffNotices:
    def __init__(self, database: Database, audit: Audit, clock: Clock) -> None:
        self._database, self._audit, self._clock = database, audit, clock

    async def posted(self) -> PostedNotices:
        query = select(site_notices).where(_row.ends.is_(None) | (_row.ends > self._clock.now()))
        rows = await self._database.read(lambda connection: connection.execute(query).all())
        return PostedNotices(**{row.kind: SiteNotice(row.text, row.starts, row.ends) for row in rows})

    async def post(self, actor: Actor, kind: Kind, wish: NoticeWish) -> PostedNotices:
        text = cleaning.one_line(wish.text)
        if kind == "announcement" and not text:
            raise Refusal("bad_message", "An announcement needs a `text`.")
        starts = self._clock.now() + int(wish.in_minutes * MINUTE)
        ends = starts + int(wish.for_minutes * MINUTE) if wish.for_minutes else None
        values = {"text": text, "starts": starts, "ends": ends}

        def write(connection: Connection) -> None:
            upsert = insert_into(connection, site_notices).on_conflict_do_update(
                index_elements=["kind"], set_=values
            )
            connection.execute(upsert, values | {"kind": kind})
            self._audit.record(connection, actor, f"post_{kind}", text=text, until=ends)

        await self._database.write(write)
        return await self.posted()

    async def take_down(self, actor: Actor, kind: Kind) -> PostedNotices:
        def write(connection: Connection) -> None:
            if connection.execute(site_notices.delete().where(_row.kind == kind)).rowcount:
                self._audit.record(connection, actor, f"end_{kind}")

        await self._database.write(write)
        return await self.posted()


class Noticeboard:
    """One process's copy, so that neither a match's start nor an outage of the database waits for a query."""

    def __init__(self, settings: Settings, staff: StaffNotices | None, clock: Clock) -> None:
        self._staff, self._clock = staff, clock
        until = cleaning.moment(settings.announcement_until) if settings.announcement_until else None
        self.flagged = PostedNotices(
            SiteNotice(cleaning.one_line(settings.announcement), 0, until) if settings.announcement else None,
            SiteNotice("") if settings.maintenance == "on" else None,
        )
        self._posted = PostedNotices()
        self._told = self.standing()
        self.changed: Notice[[]] = Notice()

    def standing(self) -> PostedNotices:
        """What staff posted comes before a flag's."""
        now = self._clock.now()

        def first(*notices: SiteNotice | None) -> SiteNotice | None:
            current = (n for n in notices if n and n.starts <= now and (n.ends is None or now < n.ends))
            return next(current, None)

        return PostedNotices(
            first(self._posted.announcement, self.flagged.announcement),
            first(self._posted.maintenance, self.flagged.maintenance),
        )

    def maintenance(self) -> Withheld | None:
        if (notice := self.standing().maintenance) is None:
            return None
        return Withheld("maintenance", f"No new match can start during maintenance. {notice.text}".strip())

    async def reread(self) -> None:
        if self._staff:
            self._posted = await self._staff.posted()
        await self.look()

    async def look(self) -> None:
        """A notice also starts and ends by the clock."""
        if (standing := self.standing()) != self._told:
            self._told = standing
            self.changed.publish()
