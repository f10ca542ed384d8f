"""Which database a Redis belongs with."""

from collections.abc import AsyncIterator

from dicehall_server.runtime.failures import CannotOpen
from dicehall_server.storage.belonging import check_owner, unmigrated
from dicehall_server.storage.lasting import KINDS
from dicehall_server.storage.live.redis import keys
from dicehall_server.storage.live.redis.client import Client
from dicehall_server.storage.live.redis.store import RedisStore

WHERE = "That Redis"


async def read_owner(client: Client) -> str | None:
    found: bytes | None = await client.call(keys.OWNER, "GET", keys.OWNER)
    return found.decode() if found else None


async def set_owner(client: Client, owner: str, *conditions: str) -> None:
    # First, since the format is all that a release without databases looks at.
    await client.call(keys.FORMAT_KEY, "SET", keys.FORMAT_KEY, keys.FORMAT_WITH_DATABASE)
    await client.call(keys.OWNER, "SET", keys.OWNER, owner, *conditions)


async def join(store: RedisStore, database: str | None) -> None:
    """Raises CannotOpen if a server with this database, or with none, would ignore lasting data."""
    client = store.client
    if database and await read_owner(client) is None:
        # A server with a database would have put its name back while we waited.
        if await store.peers.any_other() and await read_owner(client) is None:
            raise CannotOpen(f"{WHERE} is in use by a server with no --database. Stop that one first.")
        async for _ in lasting_keys(client, *KINDS):
            raise unmigrated(WHERE)
        await keep_owner(client, database)
    check_owner(WHERE, await read_owner(client), database)


async def keep_owner(client: Client, database: str) -> None:
    """Servers repeat this, since Redis may be emptied under them."""
    if await read_owner(client) is None:
        await set_owner(client, database, "NX")


async def lasting_keys(client: Client, *kinds: str) -> AsyncIterator[list[str]]:
    for kind in kinds:
        async for found in client.scan(keys.document(f"{kind}:*")):
            yield found
