"""`dicehall reports`."""

import asyncio
import json
import sqlite3
import sys
import unicodedata
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import cast

import click
from msgspec.structs import asdict

from dicehall_server.accounts.reports import RING, Report, Reports
from dicehall_server.cli.flags import flags
from dicehall_server.runtime.clock import SECOND, Clock
from dicehall_server.runtime.failures import CannotOpen, Unavailable
from dicehall_server.settings import Settings
from dicehall_server.storage.live.address import is_url, store_path
from dicehall_server.storage.live.redis.store import RedisStore
from dicehall_server.storage.live.sqlite.file import SQL, check_file
from dicehall_server.storage.live.store import Store

_JOINERS = "\u200c\u200d"


class FileReader:
    """The part of a Store that reads documents, without the lock that a running server holds."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database, self.clock = database, Clock()

    async def get(self, key: str) -> bytes | None:
        row = self._database.execute(SQL["get_document"], (key, self.clock.now())).fetchone()
        return row[0] if row else None


@click.command("reports")
@flags("store")
@click.option(
    "--last",
    type=click.IntRange(1, RING),
    default=50,
    show_default=True,
    metavar="N",
    help="How many to show.",
)
@click.option(
    "--after", type=click.IntRange(0), default=0, metavar="N", help="Only those numbered above this."
)
@click.option("--json", "as_json", is_flag=True, help="One JSON object a line.")
def command(store: str, last: int, after: int, as_json: bool) -> None:
    """Print the problems that players have reported, oldest first."""
    address = Settings(store=store).store_address
    try:
        reading = (
            _from_redis(address, last, after)
            if is_url(address)
            else _from_file(store_path(address), last, after)
        )
        reports = asyncio.run(reading)
    except CannotOpen as error:
        raise click.ClickException(str(error)) from None
    except Unavailable:
        raise click.ClickException("The store failed while the reports were being read.") from None
    if not reports:
        click.echo("No reports.", err=True)
    encoding = sys.stdout.encoding or "utf-8"
    for report in reports:
        text = json.dumps(asdict(report)) if as_json else _as_text(report)
        click.echo(text.encode(encoding, "backslashreplace").decode(encoding))


async def _from_redis(url: str, last: int, after: int) -> list[Report]:
    store = await RedisStore.connect(url, Clock())
    try:
        return await Reports(store).latest(last, after)
    finally:
        await store.disconnect()


async def _from_file(path: Path, last: int, after: int) -> list[Report]:
    uri = _read_only(path)
    try:
        with closing(sqlite3.connect(uri, uri=True)) as database:
            return await Reports(cast(Store, FileReader(database))).latest(last, after)
    except sqlite3.Error as error:
        raise CannotOpen(f"Cannot read the store {path}: {error}.") from None


def _read_only(path: Path) -> str:
    check_file(path)
    if not path.exists():
        raise CannotOpen(f"There is no store at {path}. Give the --store that the server uses.")
    return f"{path.resolve().as_uri()}?mode=ro"


def _as_text(report: Report) -> str:
    """The player's lines are indented, so that none can pass for the heading of another report."""
    time = datetime.fromtimestamp(report.at / SECOND, UTC).strftime("%Y-%m-%d %H:%M UTC")
    facts = {"match": report.match, "page": report.version, "server": report.server_version}
    heading = "  ".join(
        [f"#{report.number}", time, *(f"{name} {fact}" for name, fact in facts.items() if fact)]
    )
    browser = [f"browser {report.browser}"] if report.browser else []
    lines = [heading, *browser, *(f"  | {line}" for line in report.text.splitlines())]
    return "".join(f"{_visible(line)}\n" for line in lines)


def _visible(line: str) -> str:
    """Spells out whatever a terminal would obey, such as escape sequences and changes of direction."""
    return "".join(
        each.encode("unicode_escape").decode()
        if unicodedata.category(each) in ("Cc", "Cf", "Cs", "Zl", "Zp") and each not in _JOINERS
        else each
        for each in line
    )
