"""The overview and the log."""

import json
from collections.abc import Iterator

import click

from dicehall_server.cli.admin import subcommand
from dicehall_server.cli.terminal import moment, quoted
from dicehall_server.moderation.audit import LogPage
from dicehall_server.moderation.office import Office
from dicehall_server.moderation.overview import Figures


def _figures(figures: Figures) -> Iterator[str]:
    now, day = figures.present, figures.day
    waits = [each.wait_seconds for each in day if each.wait_seconds is not None]
    online, matches = (
        max((getattr(each, name) for each in day), default=0) for name in ("online", "matches")
    )
    rows = {
        "Servers running": now.servers,
        "People online": f"{now.online} (most in the last day: {online})",
        "Open matches": f"{now.matches} (most in the last day: {matches})",
        "In queues": f"{now.waiting} (mean wait in the worst quarter hour: {max(waits, default=0):g} s)",
        "Errors in the last day": sum(each.errors for each in day),
        "Open reports": figures.open_reports,
    }
    return (f"{label:24}{value}" for label, value in rows.items())


def _log(page: LogPage) -> Iterator[str]:
    for each in page.entries:
        actor = f"{each.actor} {quoted(each.actor_name or '')}" if each.actor else f"({each.via})"
        player = each.player and f"{each.player} {quoted(each.player_name or '')}"
        details = json.dumps(each.details, ensure_ascii=False) if each.details else None
        parts = f"#{each.id}", moment(each.at), actor, each.action, player, each.match, details
        yield "  ".join(part for part in parts if part)
    if not page.entries:
        yield "The log is empty."
    if page.next:
        yield f"For older entries, add --before {page.next}."


@subcommand("overview", _figures)
async def overview(office: Office) -> Figures:
    """Show how busy the site is, and was over the last day."""
    return await office.overview.figures()


@subcommand("log", _log)
@click.option("--player", metavar="ID", help="Only what was done to this player.")
@click.option(
    "--before", type=click.IntRange(1, 2**31 - 1), metavar="N", help="Only entries numbered below this."
)
async def log(office: Office, player: str | None, before: int | None) -> LogPage:
    """Show who did what, newest first."""
    return await office.audit.page(before, player)
