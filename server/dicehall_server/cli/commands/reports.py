"""`dicehall reports`."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import click
from msgspec.structs import asdict

from dicehall_server.accounts.database_documents import DatabaseDocuments
from dicehall_server.accounts.reports import RING, Report, Reports
from dicehall_server.cli.flags import flags
from dicehall_server.cli.terminal import echo, moment, visible
from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.failures import CannotOpen, Unavailable
from dicehall_server.settings import Settings
from dicehall_server.storage.belonging import check_owner
from dicehall_server.storage.database.marks import OWNER
from dicehall_server.storage.documents import DocumentStore
from dicehall_server.storage.embedded.documents import FileDocuments
from dicehall_server.storage.embedded.layout import marks_in
from dicehall_server.storage.live.address import is_url, store_path
from dicehall_server.storage.live.redis import belonging
from dicehall_server.storage.live.redis.store import RedisStore
from dicehall_server.storage.live.sqlite import export
from dicehall_server.storage.opening import open_database


@click.command("reports")
@flags("store", "database")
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
def command(store: str, database: str, last: int, after: int, as_json: bool) -> None:
    """Print the problems that players have reported, oldest first."""

    async def latest() -> list[Report]:
        async with _documents(Settings(store=store).store_address, database) as documents:
            return await Reports(documents).latest(last, after)

    try:
        reports = asyncio.run(latest())
    except CannotOpen as error:
        raise click.ClickException(str(error)) from None
    except Unavailable:
        raise click.ClickException("The store failed while the reports were being read.") from None
    if not reports:
        click.echo("No reports.", err=True)
    for report in reports:
        echo(json.dumps(asdict(report)) if as_json else _as_text(report))


@asynccontextmanager
async def _documents(store: str, database: str) -> AsyncIterator[DocumentStore]:
    """Wherever the reports are, opened without counting as a server or taking a server's lock."""
    if is_url(database):
        async with open_database(database) as (opened, _):
            yield DatabaseDocuments(opened, Clock())
    elif database or not is_url(store):
        with export.reading(path := store_path(database or store)) as file:
            check_owner(str(path), marks_in(file).get(OWNER), None)
            yield FileDocuments(file)
    else:
        redis = await RedisStore.connect(store, Clock())
        try:
            check_owner(belonging.WHERE, await belonging.read_owner(redis.client), None)
            yield redis
        finally:
            await redis.disconnect()


def _as_text(report: Report) -> str:
    """The player's lines are indented, so that none can pass for the heading of another report."""
    facts = {"match": report.match, "page": report.version, "server": report.server_version}
    heading = "  ".join(
        [f"#{report.number}", moment(report.at), *(f"{name} {fact}" for name, fact in facts.items() if fact)]
    )
    browser = [f"browser {report.browser}"] if report.browser else []
    lines = [heading, *browser, *(f"  | {line}" for line in report.text.splitlines())]
    return "".join(f"{visible(line)}\n" for line in lines)
