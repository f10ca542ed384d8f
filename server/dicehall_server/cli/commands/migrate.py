"""`dicehall migrate`."""

import asyncio

import click

from dicehall_server.matches.schedule import listed_match
from dicehall_server.runtime.failures import CannotOpen
from dicehall_server.settings import default_store
from dicehall_server.storage.live.address import is_url, store_path
from dicehall_server.storage.migration import migrate


@click.command("migrate", short_help="Copy the embedded store to Redis.")
@click.argument("url", metavar="REDIS-URL")
@click.option(
    "--store",
    envvar="DICEHALL_STORE",
    metavar="FILE",
    help="The SQLite file to copy. By default, the one in your data folder.",
)
def command(url: str, store: str | None) -> None:
    """Copy the whole embedded store to a Redis that holds no Dicehall data.

    Stop the server first. The file is not changed, and a copy that was interrupted can be run again.
    """
    if not is_url(url):
        raise click.ClickException("The destination is a Redis URL, such as redis://localhost:6379.")
    if store and is_url(store):
        raise click.ClickException("--store (or DICEHALL_STORE) must name the SQLite file to copy from.")
    try:
        report = asyncio.run(migrate(store_path(store or default_store()), url, listed_match))
    except CannotOpen as error:
        raise click.ClickException(str(error)) from None
    for warning in report.warnings:
        click.echo(f"Warning: {warning}", err=True)
    if report.copied is None:
        click.echo("This store has already been copied to that Redis. Nothing was changed.")
        return
    copied = report.copied
    click.echo(f"Copied {copied['matches']:,} matches and {copied['documents']:,} documents.")
    click.echo("Now start the server with that URL as --store.")
