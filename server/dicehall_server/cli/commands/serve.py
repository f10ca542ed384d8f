"""`dicehall serve`."""

from typing import Any

import click

from dicehall_server.cli.flags import flags
from dicehall_server.cli.launch import CannotStart, launch
from dicehall_server.runtime.clock import Clock
from dicehall_server.settings import Settings


@click.command(
    "serve", epilog="Each flag is also an environment variable: --bot-delay is DICEHALL_BOT_DELAY."
)
@flags()
@click.make_pass_decorator(Clock, ensure=True)
def command(clock: Clock, /, **chosen: Any) -> None:
    """Serve the page, the HTTP API and the WebSocket on one port."""
    try:
        launch(Settings(**chosen), clock)
    except CannotStart as error:
        raise click.ClickException(str(error)) from None
