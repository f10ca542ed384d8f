"""`dicehall odds`: how long a Snakes and Ladders board takes, from its Markov chain."""

from __future__ import annotations

import json
from typing import Any, BinaryIO

import click

from dicehall_engine import GAMES, Refusal
from dicehall_engine.snakes.boards import BOARDS
from dicehall_engine.snakes.game import OVERSHOOT, PLAYERS, track_for
from dicehall_engine.snakes.notation import LONGEST_TEXT, read_jumps
from dicehall_engine.snakes.odds import odds
from dicehall_engine.snakes.race import arrivals
from dicehall_engine.snakes.track import START

PERCENTILES = (10, 50, 90)


@click.command("odds", short_help="Work out how long a Snakes and Ladders board takes.")
@click.option("--board", type=click.Choice(list(BOARDS)), help="A built-in board.  [default: classic]")
@click.option(
    "--jumps",
    metavar="FROM-TO,...",
    help='Your own ladders and snakes, such as "4-14,16-6", "{4: 14, 16: 6}" or "[[4,14],[16,6]]".',
)
@click.option(
    "--file",
    type=click.File("rb"),
    help="A file of such jumps, or of two numbers a line; - is standard input.",
)
@click.option(
    "--overshoot",
    type=click.Choice(OVERSHOOT.values),
    default=OVERSHOOT.default,
    show_default=True,
    help="What a roll past 100 does.",
)
@click.option("--six-again", is_flag=True, help="A 6 earns another roll.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(
    board: str | None,
    jumps: str | None,
    file: BinaryIO | None,
    overshoot: str,
    six_again: bool,
    as_json: bool,
) -> None:
    """Work out how many turns a Snakes and Ladders board takes one token, and each seat's chance to win."""
    chosen: dict[str, Any] = {"overshoot": overshoot, "six_again": six_again}
    sources = {"--board": board, "--jumps": jumps, "--file": file}
    given = [flag for flag, value in sources.items() if value is not None]
    if len(given) > 1:
        raise click.UsageError(f"Give either {given[0]} or {given[1]}, not both.")
    if jumps is not None or file:
        chosen |= _own_board(jumps, file)
    elif board:
        chosen["board"] = board
    snakes = GAMES["snakes"]
    try:
        options = snakes.settle(min(PLAYERS.values), chosen, True)
    except Refusal as refusal:
        raise click.ClickException(refusal.message) from None

    track = track_for(options)
    report = odds(track)
    report["percentiles"] = {str(each): arrivals(track)[START].turns_for(each / 100) for each in PERCENTILES}
    report["win_chances"] = {str(size): snakes.start(size, options, 0).chances() for size in PLAYERS.values}
    click.echo(json.dumps(report) if as_json else _describe(report))


def _own_board(jumps: str | None, file: BinaryIO | None) -> dict[str, Any]:
    if file:
        data = file.read(4 * (LONGEST_TEXT + 2))
        jumps = data.decode(json.detect_encoding(data), "replace")
        if not jumps.strip():
            raise click.BadParameter("the file is empty.", param_hint="--file")
    try:
        return {"board": "custom", "jumps": read_jumps(jumps or "")}
    except Refusal as refusal:
        raise click.BadParameter(refusal.message, param_hint="--file" if file else "--jumps") from None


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
