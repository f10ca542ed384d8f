"""Pushes wait in the database, one of each kind for a device, until some process delivers them.

That is how they collapse, sit out quiet hours and the rate limit, and outlast a failed service or a crash.
"""

from collections.abc import Awaitable, Callable
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, Connection, Row, and_, bindparam, select

from dicehall_server.accounts.database_documents import hold_accounts
from dicehall_server.accounts.profiles import Profiles
from dicehall_server.notifications.kinds import Kind
from dicehall_server.notifications.subscriptions import Subscription
from dicehall_server.notifications.tables import pending_pushes, push_devices
from dicehall_server.notifications.web_push import Outcome, WebPush
from dicehall_server.runtime.clock import MINUTE, SECOND, Clock
from dicehall_server.runtime.tasks import Tasks
from dicehall_server.seating.online import Online
from dicehall_server.storage.database.database import Database
from dicehall_server.storage.database.schema import insert_into

SWEEP_SECONDS = 0.5
SWEEP_SIZE = 100
BURST, GAP = 6, 5 * MINUTE
"""A device gets this many at once, and then one in each gap."""
RETRY = MINUTE

_ANY = select(pending_pushes.c.kind).limit(1)
_ANY_DUE = _ANY.where(pending_pushes.c.due <= bindparam("now"))

StillTrue = Callable[[str, str, str], Awaitable[bool]]
"""Given the player, the push's path, and the id of the player whom it names, which may be empty."""


class Pushes:
    def __init__(
        self,
        database: Database,
        web_push: WebPush,
        profiles: Profiles,
        online: Online,
        tasks: Tasks,
        clock: Clock,
    ) -> None:
        self._database, self._web_push, self._profiles = database, web_push, profiles
        self._online, self._tasks, self._clock = online, tasks, clock
        self._withdrawing: set[str] = set()
        self.checks: dict[str, StillTrue] = {}
        """By the name of a kind."""

    async def add(self, player: str, kind: Kind, path: str, text: dict[str, str], about: str | None) -> None:
        if await self._online.looking(player):
            return
        now = self._clock.now()
        devices = select(push_devices.c.id, push_devices.c.subscription).where(
            push_devices.c.player_id == player
        )

        def store(connection: Connection) -> None:
            if about and not hold_accounts(connection, [about]):
                return
            for id, wants in connection.execute(devices.with_for_update()).all():
                if kind.topic in wants["topics"]:
                    words = text.get(wants["language"].partition("-")[0], text["en"])
                    values = {"text": words, "path": path, "due": now, "expires": now + kind.lasts}
                    values["about_id"] = about
                    insert = insert_into(connection, pending_pushes).values(
                        device_id=id, kind=kind.name, **values
                    )
                    connection.execute(
                        insert.on_conflict_do_update(index_elements=["device_id", "kind"], set_=values)
                    )

        if await self._database.read(lambda connection: connection.execute(devices).first()):
            await self._database.write(store)

    async def withdraw(self, player: str) -> None:
        """The player has looked, so the page has shown them whatever was still to be pushed."""
        if player in self._withdrawing:
            return
        self._withdrawing.add(player)
        devices = select(push_devices.c.id).where(push_devices.c.player_id == player)
        theirs = pending_pushes.c.device_id.in_(devices)
        try:
            if await self._database.read(lambda connection: connection.scalar(_ANY.where(theirs))):
                await self._database.write(
                    lambda connection: connection.execute(pending_pushes.delete().where(theirs))
                )
        finally:
            self._withdrawing.remove(player)

    async def sweep(self) -> None:
        now = self._clock.now()
        if await self._database.read(lambda connection: connection.scalar(_ANY_DUE, {"now": now})):
            for push in await self._database.write(lambda connection: _take_due(connection, now)):
                self._tasks.spawn_in_turn(self._deliver(push, now))

    async def _still_true(self, push: Row[Any]) -> bool:
        check = self.checks.get(push.kind)
        return check is None or await check(push.player_id, push.path, push.about_id or "")

    async def _deliver(self, push: Row[Any], taken_at: int) -> None:
        profile = await self._profiles.documents.get(push.player_id)
        if profile is None or push.token_hash not in profile.tokens:
            outcome = Outcome.GONE
        elif await self._online.looking(profile.id) or not await self._still_true(push):
            outcome = Outcome.DONE
        else:
            to = msgspec.convert(push.subscription, Subscription)
            message = {
                "format": 1,
                "kind": push.kind,
                "text": push.text,
                "language": to.language,
                "path": push.path,
            }
            seconds = (push.expires - taken_at) // SECOND
            outcome = await self._web_push.send(to, msgspec.json.encode(message), push.kind, seconds)
        if outcome is Outcome.LATER:
            return
        if outcome is Outcome.GONE:
            ending = push_devices.delete().where(push_devices.c.id == push.device_id)
        else:
            # Unless a newer one has taken its place meanwhile.
            ending = pending_pushes.delete().where(_same(push), pending_pushes.c.expires == push.expires)
        await self._database.write(lambda connection: connection.execute(ending))


def _same(push: Row[Any]) -> ColumnElement[bool]:
    return and_(pending_pushes.c.device_id == push.device_id, pending_pushes.c.kind == push.kind)


def _take_due(connection: Connection, now: int) -> list[Row[Any]]:
    """Those that may go now. Each is put off by `RETRY`, which keeps other processes from sending it too."""
    query = select(pending_pushes, push_devices).join(push_devices).where(pending_pushes.c.due <= now)
    query = query.order_by(pending_pushes.c.due).limit(SWEEP_SIZE).with_for_update(skip_locked=True)
    taken: list[Row[Any]] = []
    paid: dict[str, int] = {}
    for push in connection.execute(query).all():
        wants = msgspec.convert(push.subscription, Subscription)
        paid_until = max(paid.get(push.device_id, push.paid_until), now)
        due = max(paid_until - (BURST - 1) * GAP, wants.quiet.over_at(now) if wants.quiet else now)
        if due >= push.expires:
            connection.execute(pending_pushes.delete().where(_same(push)))
            continue
        if due == now:
            taken.append(push)
            due, paid[push.device_id] = now + RETRY, paid_until + GAP
        connection.execute(pending_pushes.update().where(_same(push)), {"due": due})
    for device, paid_until in paid.items():
        connection.execute(
            push_devices.update().where(push_devices.c.id == device), {"paid_until": paid_until}
        )
    return taken
