"""On an invite-only site, an account is made only with an invitation. Having one is being a member."""

import hmac
import secrets
from hashlib import sha256
from typing import Annotated

from msgspec import Meta, Struct
from sqlalchemy import Connection, func, select

from dicehall_engine import Refusal
from dicehall_server import cleaning
from dicehall_server.accounts.names import clean_name
from dicehall_server.accounts.profiles import Profiles
from dicehall_server.moderation.audit import Actor, Audit
from dicehall_server.runtime.clock import DAY, Clock
from dicehall_server.runtime.limits import Address, Limits
from dicehall_server.site.tables import site_invitations
from dicehall_server.storage.database.database import Database

MOST_OPEN, MOST_PLACES, MOST_DAYS, LONGEST_LABEL = 500, 100_000, 400, 80
_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
_row = site_invitations.c


class InvitationWish(Struct, forbid_unknown_fields=True):
    label: Annotated[str, Meta(max_length=LONGEST_LABEL)] = ""
    places: Annotated[int, Meta(ge=1, le=MOST_PLACES)] = 40
    days: Annotated[float, Meta(gt=0, le=MOST_DAYS)] = 14


class SiteInvitation(Struct):
    id: str
    label: str
    places: int
    used: int
    expires: int


class NewSiteInvitation(SiteInvitation):
    """Only a hash of `code` is kept, so it is shown this once."""

    code: str


class SiteInvitations(Struct):
    invitations: list[SiteInvitation]


def code_hash(typed: str) -> str:
    """Case, spaces and dashes do not matter."""
    return sha256(cleaning.code(typed).encode()).hexdigest()


def not_invited() -> Refusal:
    return Refusal(
        "not_invited", "This site is by invitation. Open your invitation's link, or type its code."
    )


class Invitations:
    def __init__(self, database: Database, audit: Audit, clock: Clock) -> None:
        self._database, self._audit, self._clock = database, audit, clock

    async def make(self, actor: Actor, wish: InvitationWish) -> NewSiteInvitation:
        code = "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(3))
        now, id, label = self._clock.now(), secrets.token_hex(4), cleaning.one_line(wish.label)
        made = NewSiteInvitation(id, label, wish.places, 0, now + int(wish.days * DAY), code)

        def write(connection: Connection) -> None:
            connection.execute(site_invitations.delete().where(_row.expires <= now))
            if connection.execute(select(func.count(_row.id))).scalar_one() >= MOST_OPEN:
                raise Refusal("rate_limited", f"{MOST_OPEN} invitations are open. Withdraw one first.")
            values = {name: getattr(made, name) for name in SiteInvitation.__struct_fields__}
            connection.execute(site_invitations.insert(), values | {"code_hash": code_hash(code)})
            self._audit.record(connection, actor, "make_invitation", label=label, places=wish.places)

        await self._database.write(write)
        return made

    async def listed(self) -> SiteInvitations:
        columns = (_row[name] for name in SiteInvitation.__struct_fields__)
        query = select(*columns).where(_row.expires > self._clock.now()).order_by(_row.expires.desc())
        rows = await self._database.read(lambda connection: connection.execute(query).all())
        return SiteInvitations([SiteInvitation(*row) for row in rows])

    async def withdraw(self, actor: Actor, id: str) -> SiteInvitations:
        """Those who came in with it stay."""

        def write(connection: Connection) -> None:
            gone = site_invitations.delete().where(_row.id == cleaning.one_line(id)).returning(_row.label)
            if (label := connection.scalar(gone)) is None:
                raise Refusal("not_found", "There is no such invitation.")
            self._audit.record(connection, actor, "withdraw_invitation", label=label)

        await self._database.write(write)
        return await self.listed()

    async def spend(self, hashed: str) -> bool:
        good = (_row.code_hash == hashed) & (_row.expires > self._clock.now()) & (_row.used < _row.places)
        take = site_invitations.update().where(good).values(used=_row.used + 1)
        return await self._database.write(lambda connection: connection.execute(take).rowcount > 0)


class Entrance:
    def __init__(
        self, codes: tuple[str, ...], invitations: Invitations | None, profiles: Profiles, limits: Limits
    ) -> None:
        """`codes` come from flags, and never run out."""
        self._hashes = [code_hash(code) for code in codes]
        self._invitations, self._profiles, self._limits = invitations, profiles, limits

    async def enter(self, code: str, name: str | None, address: Address) -> str:
        """A new account's token."""
        self._limits.guests.check(address)
        self._limits.wrong_codes.check(address)
        name, hashed = clean_name(name or ""), code_hash(code)
        flagged = any(hmac.compare_digest(hashed, each) for each in self._hashes)
        if not flagged and not (self._invitations and await self._invitations.spend(hashed)):
            self._limits.wrong_codes.count(address)
            raise Refusal("not_invited", "This invitation is not known here, has expired, or is used up.")
        self._limits.guests.count(address)
        return (await self._profiles.new_guest(name, invited=True))[1]
