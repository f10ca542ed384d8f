"""Takes an embedded store for this process alone."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from msgspec import DecodeError
from sqlalchemy.exc import DBAPIError

from dicehall_server.runtime.failures import CannotOpen
from dicehall_server.storage.database.database import Database, describe
from dicehall_server.storage.database.marks import OWNER
from dicehall_server.storage.embedded import layout
from dicehall_server.storage.embedded.pairing import pair
from dicehall_server.storage.lasting import Conversion
from dicehall_server.storage.live.sqlite import export


def survey(path: Path) -> tuple[str | None, bool]:
    """The database that the store names, and whether it holds lasting data itself. Changes nothing."""
    if not layout.exists(path):
        return None, False
    with export.reading(path) as file:
        layout.check_not_live(file, path)
        return layout.marks_in(file).get(OWNER), layout.holds_lasting_data(file)


@asynccontextmanager
async def open_files(path: Path, conversion: Conversion) -> AsyncIterator[tuple[Database, Path]]:
    """The store's own database and its live file, for one who holds its lock. Raises CannotOpen."""
    async with AsyncExitStack() as opened:
        database = await Database.open(str(path))
        opened.push_async_callback(database.close)
        try:
            live = await asyncio.to_thread(pair, path, database.backend, conversion)
        except (DBAPIError, sqlite3.Error, OSError, DecodeError) as error:
            raise CannotOpen(f"Cannot open the store {path}: {describe(error)}.") from None
        yield database, live
