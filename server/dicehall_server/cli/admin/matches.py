"""Finding and closing matches."""

from collections.abc import Iterator

import click

from dicehall_server.cli.admin import subcommand
from dicehall_server.cli.terminal import moment, quoted
from dicehall_server.moderation.audit import COMMAND_LINE
from dicehall_server.moderation.live_matches import MatchSummary
from dicehall_server.moderation.match_search import FoundMatches
from dicehall_server.moderation.office import Office


def _match(match: MatchSummary) -> Iterator[str]:
    yield f"{match.id}  {match.game}  {match.status}  {moment(match.at)}  {match.origin or ''}"
    for seat in match.seats:
        yield f"  {seat.id or '-':16}  {quoted(seat.name)}{'  left' if seat.left else ''}"


def _matches(found: FoundMatches) -> Iterator[str]:
    yield from [line for match in found.matches for line in _match(match)] or ["No matches."]
    if not found.live:
        yield "No running server answered, so matches in play are missing."


@subcommand("matches", _matches)
@click.argument("text", default="")
async def matches(office: Office, text: str) -> FoundMatches:
    """Find matches by id, room code or player id. With none, list the public ones in play."""
    return await office.matches.search(text)


@subcommand("close", _match)
@click.argument("match")
@click.option("--reason", required=True, help="For the log.")
async def close(office: Office, match: str, reason: str) -> MatchSummary:
    """End a match or a waiting room with no result. A server must be running."""
    return await office.matches.close(COMMAND_LINE, match, reason)
