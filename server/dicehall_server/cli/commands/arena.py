"""`dicehall arena`: measure Ludo's computer players against each other."""

from __future__ import annotations

import json
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from dicehall_engine import GAMES, Refusal
from dicehall_engine.ludo import arena
from dicehall_engine.ludo.expert.player import expert_from, shipped_expert
from dicehall_engine.ludo.expert.weights import LARGEST_FILE

if TYPE_CHECKING:
    from dicehall_engine.ludo.expert.player import Expert


@click.command("arena", short_help="Measure Ludo's computer players against each other.")
@click.argument("players", nargs=-1, required=True)
@click.option("--games", type=click.IntRange(1), default=2000, show_default=True, help="Games to play.")
@click.option("--seed", type=int, default=1, show_default=True, help="Decides the dice and random choices.")
@click.option("--rule", "rules", multiple=True, metavar="NAME[=VALUE]", help="A house rule; repeatable.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
def command(players: tuple[str, ...], games: int, seed: int, rules: tuple[str, ...], as_json: bool) -> None:
    """Play 2 to 6 Ludo PLAYERS against each other, with seats rotated, and print their win rates.

    A player is random, greedy, easy, medium, hard, expert, or a weights file from `dicehall train`.

    \b
      dicehall arena expert hard hard hard
      dicehall arena expert hard expert hard --rule teams --rule tokens=2
    """
    line_up = [name for given in players for name in ([given] if os.path.isfile(given) else given.split(","))]
    try:
        options = GAMES["ludo"].settle(len(line_up), dict(map(_rule, rules)), True)
    except Refusal as refusal:
        raise click.UsageError(refusal.message) from None
    experts = {name: _expert(name) for name in line_up if name == "expert" or name not in arena.PLAYERS}

    wins = [0] * len(line_up)
    played = arena.play(line_up, options, games, seed, experts)
    with click.progressbar(played, games, file=sys.stderr, hidden=not sys.stderr.isatty()) as results:
        for ranks in results:
            wins = [won + (rank == 1) for won, rank in zip(wins, ranks, strict=True)]
    rows = [
        {"player": name, "wins": won, "win_rate": won / games, "interval": arena.interval(won, games)}
        for name, won in zip(line_up, wins, strict=True)
    ]
    report = {"games": games, "seed": seed, "options": options, "confidence": 0.95, "players": rows}
    click.echo(json.dumps(report) if as_json else _table(rows, games))


def _rule(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    name = name.strip().replace("-", "_")
    try:
        return name, json.loads(value.lower()) if equals else True
    except (ValueError, RecursionError):
        return name, value


def _expert(name: str) -> Expert:
    if name == "expert":
        return shipped_expert()
    if not os.path.isfile(name):
        raise click.UsageError(f'"{name}" is neither a file nor a player: {", ".join(arena.PLAYERS)}.')
    try:
        with Path(name).open("rb") as file:
            return expert_from(file.read(LARGEST_FILE + 1))
    except (OSError, ValueError) as error:
        raise click.ClickException(f"Cannot play {name}: {error}.") from error


def _table(rows: list[dict[str, Any]], games: int) -> str:
    width = max(len("Player"), *(len(row["player"]) for row in rows))
    lines = [f"{'Player':<{width}}  {'Wins':>8}  {'Win rate':>8}  95% interval"]
    for row in rows:
        low, high = row["interval"]
        lines.append(
            f"{row['player']:<{width}}  {row['wins']:>8,}  {row['win_rate']:>8.1%}  {low:.1%} to {high:.1%}"
        )
    return "\n".join([*lines, f"{games:,} games, seats rotated"])
