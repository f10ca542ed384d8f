"""Every test here runs on a SQLite file and on PostgreSQL."""

import pytest

from dicehall_server.storage.database.database import Database


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def new_address(request, tmp_path_factory):
    if request.param == "postgres":
        return request.getfixturevalue("postgres_server").new_database
    return lambda: str(tmp_path_factory.mktemp("database") / "lasting.db")


@pytest.fixture
async def database(new_address):
    opened = await Database.open(new_address())
    yield opened
    await opened.close()
