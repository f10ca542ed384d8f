"""`dicehall migrate`."""

import asyncio

import click

from dicehall_server.accounts.conversion import LastingData
from dicehall_server.cli.flags import flags
from dicehall_server.matches.schedule import listed_match
from dicehall_server.runtime.failures import CannotOpen
from dicehall_server.settings import Settings
from dicehall_server.storage.live.address import is_url, store_path
from dicehall_server.storage.migration.to_database import move_to_database
from dicehall_server.storage.migration.to_redis import copy_to_redis
from dicehall_server.storage.opening import separate_database


@click.command("migrate", short_help="Move a store's data to a database or to Redis.")
@click.argument("url", metavar="[REDIS-URL]", required=False)
@flags("store", "database")
def command(url: str | None, store: str, database: str) -> None:
    """With --database, move the accounts, histories, reports and finished matches of --store there.

    With a REDIS-URL, copy the embedded store to that Redis, which must hold no Dicehall data.

    Stop the servers first. If it is interrupted, run it again.
    """
    store = Settings(store=store).store_address
    separate = separate_database(store, database)
    if not url and not separate:
        raise click.UsageError("Name the destination: a --database other than the store, or a Redis URL.")
    if url and not is_url(url):
        raise click.ClickException("The destination is a Redis URL, such as redis://localhost:6379.")
    if url and is_url(store):
        raise click.ClickException("--store (or DICEHALL_STORE) must name the SQLite file to copy from.")
    try:
        if separate:
            _to_database(store, database)
        if url:
            _to_redis(store, url)
    except CannotOpen as error:
        raise click.ClickException(str(error)) from None


def _to_database(store: str, database: str) -> None:
    moved = asyncio.run(move_to_database(store, database, LastingData()))
    if moved is None:
        click.echo("This store already keeps its lasting data in that database. Nothing was changed.")
        return
    click.echo(f"Moved {moved['accounts']:,} accounts and {moved['matches']:,} ended matches.")
    click.echo("From now on, start the server with that --database.")


def _to_redis(store: str, url: str) -> None:
    report = asyncio.run(copy_to_redis(store_path(store), url, LastingData(), listed_match))
    for warning in report.warnings:
        click.echo(f"Warning: {warning}", err=True)
    if report.copied is None:
        click.echo("This store has already been copied to that Redis. Nothing was changed.")
        return
    click.echo(f"Copied {report.copied['matches']:,} matches and {report.copied['documents']:,} documents.")
    click.echo("Now start the server with that URL as --store.")
