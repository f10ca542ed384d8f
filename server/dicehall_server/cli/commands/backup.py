"""`dicehall backup`."""

import contextlib
import signal
import sys
import threading
from collections.abc import Iterator
from pathlib import Path

import click

from dicehall_server.cli.flags import flags
from dicehall_server.runtime.failures import CannotOpen
from dicehall_server.settings import default_store
from dicehall_server.storage.database.marks import OWNER
from dicehall_server.storage.embedded.snapshot import back_up, snapshot
from dicehall_server.storage.live.address import is_url, store_path


@click.command("backup")
@click.argument("target", metavar="FILE", type=click.Path(dir_okay=False, path_type=Path))
@flags("store", "database")
def command(target: Path, store: str, database: str) -> None:
    """Copy the embedded store to one new FILE. The server may keep running.

    To restore, stop the server and start it with --store FILE. With Redis or no --store, this copies a
    --database that is a SQLite file.
    """
    address = database if database and (not store or is_url(store)) else store or default_store()
    if is_url(address):
        tool = "pg_dump" if address == database else "redis-cli --rdb"
        raise click.ClickException(f"This copies SQLite files. Use `{tool}`, as docs/hosting.md shows.")
    # SQLite would apply a stray write-ahead log to the copy.
    for taken in (target, Path(f"{target}-wal")):
        if taken.exists():
            raise click.ClickException(f"{taken} already exists, and was left as it is. Choose another name.")
    source = store_path(address)
    try:
        with _unwinding_on_signals(), snapshot(source) as found:
            back_up(found, target)
    except CannotOpen as error:
        raise click.ClickException(str(error)) from None
    except OSError as error:
        raise click.ClickException(f"Cannot write {target}: {error.strerror}.") from None
    click.echo(f"Copied {source} to {target} ({target.stat().st_size:,} bytes).")
    if OWNER in found.marks:
        click.echo("Warning: its accounts are in a separate database. Back that up now too.", err=True)
    elif is_url(store):
        click.echo("Warning: matches in play are in Redis, which needs a backup of its own.", err=True)


@contextlib.contextmanager
def _unwinding_on_signals() -> Iterator[None]:
    """These end a process on the spot, which would leave the unfinished copy behind."""
    numbers = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGQUIT")]
    with contextlib.ExitStack() as handlers:
        for number in numbers if threading.current_thread() is threading.main_thread() else ():
            if signal.getsignal(number) is signal.SIG_DFL:
                signal.signal(number, lambda number, frame: sys.exit(128 + number))
                handlers.callback(signal.signal, number, signal.SIG_DFL)
        yield
