"""`dicehall odds`: how long a Snakes and Ladders board takes, from its Markov chain."""

from __future__ import annotations

import json
import re
from typing import Any

import click

from dicehall_engine import GAMES, Refusal
from dicehall_engine.game import PLAYER_COUNTS
from dicehall_engine.options import quote
from dicehall_engine.snakes.boards import BOARDS
from dicehall_engine.snakes.game import OVERSHOOT, track_for
from dicehall_engine.snakes.odds import odds
from dicehall_engine.snakes.race import arrivals
from dicehall_engine.snakes.track import START

PERCENTILES = (10, 50, 90)
# A hyphen, a dash pasted from a document, an arrow or a colon.
LINK = re.compile(r"\s*(?:->|[-‐‑–—−→>:])\s*")
JUMP = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")


@click.command("odds", short_help="Work out how long a Snakes and Ladders board takes.")
@click.option("--board", type=click.Choice(list(BOARDS)), help="A built-in board.  [default: classic]")
@click.option("--jumps", metavar="FROM-TO,...", help='Your own ladders and snakes, such as "4-14,16-6".')
@click.option(
    "--overshoot",
    type=click.Choice(OVERSHOOT.values),
    default=OVERSHOOT.default,
    show_default=True,
    help="What a roll past 100 does.",
)
@click.option("--six-again", is_flag=True, help="A 6 earns another roll.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(board: str | None, jumps: str | None, overshoot: str, six_again: bool, as_json: bool) -> None:
    """Work out how many turns a Snakes and Ladders board takes one token, and each seat's chance to win."""
    chosen: dict[str, Any] = {"overshoot": overshoot, "six_again": six_again}
    if board and jumps is not None:
        raise click.UsageError("Give either --board or --jumps, not both.")
    if jumps is not None:
        chosen |= {"board": "custom", "jumps": _parse(jumps)}
    elif board:
        chosen["board"] = board
    snakes = GAMES["snakes"]
    try:
        options = snakes.settle(min(PLAYER_COUNTS), chosen, True)
    except Refusal as refusal:
        raise click.ClickException(refusal.message) from None

    track = track_for(options)
    report = odds(track)
    report["percentiles"] = {str(each): arrivals(track)[START].turns_for(each / 100) for each in PERCENTILES}
    report["win_chances"] = {str(size): snakes.start(size, options, 0).chances() for size in PLAYER_COUNTS}
    click.echo(json.dumps(report) if as_json else _describe(report))


def _parse(text: str) -> list[list[int]]:
    jumps = []
    for part in re.findall(r"[^,;\s]+", LINK.sub("-", text)):
        found = JUMP.fullmatch(part)
        if not found:
            raise click.BadParameter(f"{quote(part)} is not FROM-TO, such as 4-14.", param_hint="--jumps")
        jumps.append([int(square) for square in found.groups()])
    return jumps


def _describe(report: dict[str, Any]) -> str:
    rows = [
        ("Expected turns", f"{report['expected_turns']:.6f}"),
        ("Standard deviation", f"{report['standard_deviation']:.6f}"),
        ("Fewest turns", report["fewest_turns"]),
    ]
    rows += [(f"{share}% arrive within", turns) for share, turns in report["percentiles"].items()]
    rows += [
        (f"Wins by seat, of {size}", "  ".join(f"{chance:.3%}" for chance in chances))
        for size, chances in report["win_chances"].items()
    ]
    return "\n".join(f"{label:<20}{value}" for label, value in rows)
