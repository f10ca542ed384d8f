"""`dicehall backup`."""

import contextlib
import signal
import sys
import threading
from collections.abc import Iterator
from pathlib import Path

import click

from dicehall_server.runtime.failures import CannotOpen
from dicehall_server.settings import default_store
from dicehall_server.storage.live.address import is_url, store_path
from dicehall_server.storage.live.sqlite import export


@click.command("backup")
@click.argument("target", metavar="FILE", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--store",
    envvar="DICEHALL_STORE",
    metavar="FILE",
    help="The SQLite file to copy. By default, the one in your data folder.",
)
def command(target: Path, store: str | None) -> None:
    """Copy the embedded store to a new FILE. The server may keep running.

    To restore, stop the server and start it with --store FILE.
    """
    if store and is_url(store):
        raise click.ClickException(
            "This copies the embedded store. For Redis, docs/hosting.md has the steps with `redis-cli`."
        )
    # SQLite would apply a stray write-ahead log to the copy.
    for taken in (target, Path(f"{target}-wal")):
        if taken.exists():
            raise click.ClickException(f"{taken} already exists, and was left as it is. Choose another name.")
    source = store_path(store or default_store())
    try:
        with _unwinding_on_signals():
            export.copy(source, target)
    except CannotOpen as error:
        raise click.ClickException(str(error)) from None
    except OSError as error:
        raise click.ClickException(f"Cannot write {target}: {error.strerror}.") from None
    click.echo(f"Copied {source} to {target} ({target.stat().st_size:,} bytes).")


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
