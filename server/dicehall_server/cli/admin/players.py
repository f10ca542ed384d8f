"""Finding players, their reports, and what staff can do about them."""

from collections.abc import Iterator

import click

from dicehall_server.api.staff import FoundPlayers
from dicehall_server.cli.admin import subcommand
from dicehall_server.cli.terminal import moment, quoted
from dicehall_server.moderation.audit import COMMAND_LINE
from dicehall_server.moderation.office import Office
from dicehall_server.moderation.players import PlayerSummary
from dicehall_server.moderation.reports import ReportPage


def _player(player: PlayerSummary) -> Iterator[str]:
    facts = {
        f"shown to strangers as {player.public_name}": player.public_name != player.name,
        "staff": player.staff,
        f"open reports: {player.open_reports}": player.open_reports,
        f"blocked by {player.blocked_by}": player.blocked_by,
    }
    true = [fact for fact, holds in facts.items() if holds]
    yield "  ".join([player.id, quoted(player.name), f"joined {moment(player.created_at)}", *true])
    if held := player.suspension:
        yield f"  suspended until {moment(held.until) if held.until else 'lifted'}: {quoted(held.reason)}"


def _players(found: FoundPlayers) -> list[str]:
    return [line for player in found.players for line in _player(player)] or ["No players."]


def _reports(page: ReportPage) -> Iterator[str]:
    for each in page.reports:
        about = f"{each.player} {quoted(each.name)}"
        yield f"#{each.id}  {moment(each.at)}  {each.outcome}  {each.cause}  {about}"
        reporter = (
            f"{each.reporter} {quoted(each.reporter_name or '')}" if each.reporter else "a deleted account"
        )
        yield f"  in match {each.match}, from {reporter}"
        if each.note:
            yield f"  | {each.note}"
    if not page.reports:
        yield "No reports."
    if page.next:
        yield f"For older ones, add --before {page.next}."


@subcommand("players", _players)
@click.argument("text", default="")
@click.option("--suspended", is_flag=True, help="Only those who are suspended.")
async def players(office: Office, text: str, suspended: bool) -> FoundPlayers:
    """Find players by id or part of a name, newest first."""
    return FoundPlayers(await office.players.search(text, suspended))


@subcommand("rename", _player)
@click.argument("player")
@click.argument("name", required=False)
async def rename(office: Office, player: str, name: str | None) -> PlayerSummary:
    """Give a player NAME, or a generated one."""
    await office.sanctions.rename(COMMAND_LINE, player, name)
    return await office.players.one(player)


@subcommand("suspend", _player)
@click.argument("player")
@click.option("--reason", required=True, help="The player is shown this.")
@click.option("--hours", type=float, metavar="N", help="How long it lasts. By default, until it is lifted.")
async def suspend(office: Office, player: str, reason: str, hours: float | None) -> PlayerSummary:
    """End a player's play on every server, and keep them out."""
    await office.sanctions.suspend(COMMAND_LINE, player, reason, hours)
    return await office.players.one(player)


@subcommand("lift", _player)
@click.argument("player")
async def lift(office: Office, player: str) -> PlayerSummary:
    """End a suspension."""
    await office.sanctions.lift(COMMAND_LINE, player)
    return await office.players.one(player)


@subcommand("reports", _reports)
@click.option("--closed", is_flag=True, help="Also those that have been dealt with.")
@click.option("--player", metavar="ID", help="Only those on this player.")
@click.option(
    "--before", type=click.IntRange(1, 2**31 - 1), metavar="N", help="Only those numbered below this."
)
async def reports(office: Office, closed: bool, player: str | None, before: int | None) -> ReportPage:
    """List players' reports on each other, newest first."""
    return await office.reports.page(closed, before, player)


@subcommand("dismiss", lambda done: ["The report is dismissed."])
@click.argument("report", type=click.IntRange(1, 2**31 - 1))
async def dismiss(office: Office, report: int) -> dict[str, int]:
    """Close a report and do nothing about it."""
    await office.reports.dismiss(COMMAND_LINE, report)
    return {"dismissed": report}
