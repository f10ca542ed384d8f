"""The devices on which a player has turned pushes on."""

from hashlib import sha256
from typing import Any

import msgspec
from sqlalchemy import Connection, select

from dicehall_server.accounts.profiles import Device
from dicehall_server.notifications.subscriptions import Subscription, check
from dicehall_server.notifications.tables import pending_pushes, push_devices
from dicehall_server.runtime.clock import Clock
from dicehall_server.storage.database.database import Database
from dicehall_server.storage.database.schema import insert_into


class PushDevices:
    """A token has one subscription, so a player has no more than they have devices."""

    def __init__(self, database: Database, services: tuple[str, ...], clock: Clock) -> None:
        self._database, self._services, self._clock = database, services, clock

    async def subscribe(self, device: Device, tokens: tuple[str, ...], subscription: Subscription) -> None:
        """`tokens` are the hashes of all the player's tokens."""
        check(subscription, self._services)
        id, column = sha256(subscription.endpoint.encode()).hexdigest(), push_devices.c

        def save(connection: Connection) -> None:
            own = column.player_id == device.player
            replaced = (column.token_hash == device.token_hash) | column.token_hash.not_in(tokens)
            # A browser keeps its endpoint when it changes accounts.
            stale = (own & replaced & (column.id != id)) | (~own & (column.id == id))
            connection.execute(push_devices.delete().where(stale))
            invite_after = connection.scalar(select(column.invite_after).where(column.id == id))
            values = {
                "token_hash": device.token_hash,
                "subscription": msgspec.to_builtins(subscription, order="sorted"),
                "saved_at": self._clock.now(),
                "invite_after": (invite_after or 0) if "players" in subscription.topics else None,
            }
            insert = insert_into(connection, push_devices).values(
                id=id, player_id=device.player, paid_until=0, **values
            )
            connection.execute(insert.on_conflict_do_update(index_elements=["id"], set_=values))

        await self._database.write(save)

    async def unsubscribe(self, device: Device) -> None:
        own = (push_devices.c.player_id == device.player) & (push_devices.c.token_hash == device.token_hash)
        await self._database.write(lambda connection: connection.execute(push_devices.delete().where(own)))

    async def export(self, player: str) -> list[dict[str, Any]]:
        """Without the keys, which would let a reader of the file push to the device."""

        def read(connection: Connection) -> list[dict[str, Any]]:
            found = []
            for row in connection.execute(
                select(push_devices).where(push_devices.c.player_id == player)
            ).all():
                pending = select(pending_pushes.c.text).where(pending_pushes.c.device_id == row.id)
                shown = {name: value for name, value in row.subscription.items() if name != "keys"}
                found.append(shown | {"saved_at": row.saved_at, "pending": list(connection.scalars(pending))})
            return found

        return await self._database.read(read)
