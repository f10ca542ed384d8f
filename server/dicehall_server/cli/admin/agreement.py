"""The players who agree with the computer implausibly often."""

from collections.abc import Iterator

from dicehall_server.cli.admin import subcommand
from dicehall_server.cli.terminal import quoted
from dicehall_server.moderation.office import Office
from dicehall_server.skill.agreement import Suspects, suspects


def _lines(found: Suspects) -> Iterator[str]:
    for each in found.players:
        share = f"{each.agreed} of {each.choices} choices in {each.matches} matches"
        yield f"{each.id}  {quoted(each.name)}  {share}{'  suspended' if each.suspended else ''}"
    if not found.players:
        yield "Nobody agrees with the computer implausibly often."


@subcommand("agreement", _lines)
async def agreement(office: Office) -> Suspects:
    """List the players who make Expert's move implausibly often in rated matches."""
    return await suspects(office.database, office.clock.now())
