"""What the subcommands of `dicehall admin` share. They open only the database, so they work beside any
server, or none, and are never taken for one."""

import asyncio
import functools
import json
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, TypeVar

import click
import msgspec

from dicehall_engine import Refusal
from dicehall_server.cli.flags import flags
from dicehall_server.cli.terminal import echo, visible
from dicehall_server.moderation.audit import Audit
from dicehall_server.moderation.errands import Errands
from dicehall_server.moderation.name_filter import name_filter
from dicehall_server.moderation.office import Office
from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.failures import CannotOpen
from dicehall_server.settings import Settings
from dicehall_server.storage.opening import share_database

T = TypeVar("T")
Action = Callable[..., Awaitable[T]]

_SETTINGS = ("store", "database", "deny_names", "allow_names")


@click.group("admin")
def group() -> None:
    """Do what the staff console does, and choose the staff. Give the server's --store or --database."""


def subcommand(name: str, lines: Callable[[T], Iterable[str]]) -> Callable[[Action[T]], click.Command]:
    """For `async def action(office, **options)`. What it gives is printed as JSON, or as `lines` words it."""

    def declare(action: Action[T]) -> click.Command:
        @functools.wraps(action)
        def run(clock: Clock, /, as_json: bool, **options: Any) -> None:
            settings = Settings(**{each: options.pop(each) for each in _SETTINGS})
            try:
                answer = asyncio.run(_in_office(settings, clock, functools.partial(action, **options)))
            except (CannotOpen, Refusal) as error:
                if as_json:
                    echo(json.dumps({"code": getattr(error, "code", "unavailable"), "message": str(error)}))
                raise click.ClickException(visible(str(error))) from None
            if as_json:
                echo(json.dumps(msgspec.to_builtins(answer)))
            else:
                echo("\n".join(map(visible, lines(answer))))

        timed = click.make_pass_decorator(Clock, ensure=True)(run)
        as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
        return group.command(name)(flags(*_SETTINGS)(as_json(timed)))

    return declare


async def _in_office(settings: Settings, clock: Clock, action: Callable[[Office], Awaitable[T]]) -> T:
    async with share_database(settings) as database:
        errands = Errands(database, clock)
        return await action(
            Office(database, Audit(database, clock), name_filter(settings), errands.send, clock)
        )
