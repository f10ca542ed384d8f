"""`dicehall puzzles`: mine the daily puzzles from Expert's own matches."""

import itertools
import json
import sys
from pathlib import Path

import click


@click.command("puzzles", short_help="Mine Ludo's daily puzzles from self-play.")
@click.option("--days", type=click.IntRange(1), default=183, show_default=True, help="Sets of five to find.")
@click.option("--seed", type=click.IntRange(0), default=1, show_default=True, help="Decides the whole run.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    default="puzzles.json",
    show_default=True,
    help="The file to write, which must not exist.",
)
def command(days: int, seed: int, out: Path) -> None:
    """Find positions in which one move is clearly best and not the obvious one, and check each by rollouts.

    If it is stopped, it keeps the sets that it has found.
    """
    # Imported here so that the other commands start without numpy.
    from dicehall_engine.ludo.puzzles.mining import FORMAT, daily_sets

    try:
        file = out.open("x", encoding="utf-8")
    except OSError as error:
        raise click.ClickException(f"Cannot write {out}: {error.strerror}.") from error
    lines: list[str] = []
    sets = itertools.islice(daily_sets(seed), days)
    with file, click.progressbar(sets, days, file=sys.stderr, hidden=not sys.stderr.isatty()) as found:
        try:
            lines.extend(json.dumps(puzzles, separators=(",", ":")) for puzzles in found)
        finally:
            file.write(f'{{"format":{FORMAT},"seed":{seed},"sets":[\n' + ",\n".join(lines) + "\n]}\n")
    click.echo(f"Wrote {len(lines)} sets of five to {out}.")
