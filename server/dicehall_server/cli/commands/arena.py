"""`dicehall arena`: measure Ludo's computer players against each other."""

from __future__ import annotations

import json
import os
import sys
from pathlib import Path
from typing import Any

import click

from dicehall_engine import GAMES, Refusal
from dicehall_engine.ludo import arena
from dicehall_engine.ludo.expert.player import expert_from
from dicehall_engine.ludo.expert.weights import LARGEST_FILE
from dicehall_server.cli.bot_file import BotFile


@click.command("arena", short_help="Measure Ludo's computer players against each other.")
@click.argument("players", nargs=-1, required=True)
@click.option("--games", type=click.IntRange(1), default=2000, show_default=True, help="Games to play.")
@click.option("--seed", type=int, default=1, show_default=True, help="Decides the dice and random choices.")
@click.option("--rule", "rules", multiple=True, metavar="NAME[=VALUE]", help="A house rule; repeatable.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
@click.option("--raw", is_flag=True, help="Count wins only. Taking the luck out is most of the work.")
def command(
    players: tuple[str, ...], games: int, seed: int, rules: tuple[str, ...], as_json: bool, raw: bool
) -> None:
    """Play 2 to 6 Ludo PLAYERS against each other, with seats rotated, and print their win rates,
    as they fell and with the luck of the dice taken out.

    A player is random, greedy, easy, medium, hard, expert, master, a weights file from `dicehall train`,
    or a Python file whose function `choose(state)` returns the token to move.

    \b
      dicehall arena mybot.py expert --games 200
      dicehall arena expert hard expert hard --rule teams --rule tokens=2
    """
    line_up = [name for given in players for name in ([given] if os.path.isfile(given) else given.split(","))]
    try:
        options = GAMES["ludo"].settle(len(line_up), dict(map(_rule, rules)), True)
    except Refusal as refusal:
        raise click.UsageError(refusal.message) from None
    choosers = {name: _chooser(name, options, seed) for name in line_up if name not in arena.PLAYERS}

    played = arena.play(line_up, options, games, seed, choosers, count_luck=not raw and games > 1)
    with click.progressbar(played, games, file=sys.stderr, hidden=not sys.stderr.isatty()) as progress:
        results = list(progress)
    rows = [_row(name, entrant, results) for entrant, name in enumerate(line_up)]
    report = {"games": games, "seed": seed, "options": options, "confidence": 0.95, "players": rows}
    click.echo(json.dumps(report) if as_json else _table(rows, games))


def _rule(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    name = name.strip().replace("-", "_")
    try:
        return name, json.loads(value.lower()) if equals else True
    except (ValueError, RecursionError):
        return name, value


def _chooser(name: str, options: dict[str, Any], seed: int) -> arena.Chooser:
    if not os.path.isfile(name):
        raise click.UsageError(f'"{name}" is neither a file nor a player: {", ".join(arena.PLAYERS)}.')
    if name.lower().endswith(".py"):
        return BotFile(Path(name), options, seed).choose_each
    try:
        with Path(name).open("rb") as file:
            return expert_from(file.read(LARGEST_FILE + 1)).choose_each
    except (OSError, ValueError) as error:
        raise click.ClickException(f"Cannot play {name}: {error}.") from error


def _row(name: str, entrant: int, results: list[arena.Result]) -> dict[str, Any]:
    wins, games = sum(result.ranks[entrant] == 1 for result in results), len(results)
    without_luck = None
    if results[0].without_luck:
        mean, reach = arena.estimate([result.without_luck[entrant] for result in results])
        rate, *interval = (min(1.0, max(0.0, mean + each)) for each in (0, -reach, reach))
        without_luck = {"win_rate": rate, "interval": interval}
    counted = {"wins": wins, "win_rate": wins / games, "interval": arena.interval(wins, games)}
    return {"player": name, **counted, "without_luck": without_luck}


def _table(rows: list[dict[str, Any]], games: int) -> str:
    width = max(len("Player"), *(len(row["player"]) for row in rows))
    head = f"{'Player':<{width}}  {'Wins':>8}  {'Win rate':>8}  {'95% interval':<16}"
    lines = [head + ("  Without luck  95% interval" if rows[0]["without_luck"] else "")]
    for row in rows:
        line = f"{row['player']:<{width}}  {row['wins']:>8,}  {_rate(row, 8)}"
        lines.append(f"{line}  {_rate(row['without_luck'], 12)}" if row["without_luck"] else line)
    return "\n".join([*map(str.rstrip, lines), f"{games:,} games, seats rotated"])


def _rate(measured: dict[str, Any], width: int) -> str:
    low, high = measured["interval"]
    return f"{measured['win_rate']:>{width}.1%}  {f'{low:.1%} to {high:.1%}':<16}"
