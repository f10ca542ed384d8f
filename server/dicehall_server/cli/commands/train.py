"""`dicehall train`: teach Ludo's Expert or Master by self-play."""

from __future__ import annotations

import io
import os
import time
import zipfile
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from dicehall_engine.ludo.training.selfplay import SelfPlay

SAVE_SECONDS = 20
GAMES = {"expert": 250_000, "master": 7_763}


@click.command("train")
@click.option(
    "--level", type=click.Choice(list(GAMES)), default="expert", show_default=True, help="Whose network."
)
@click.option(
    "--games", type=click.IntRange(1), help="Games to play; by default as many as the shipped one had."
)
@click.option("--seed", type=click.IntRange(0), default=1, show_default=True, help="Decides the whole run.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The weights file, by default LEVEL.bin. The run's state is kept beside it, in OUT.checkpoint.",
)
def command(level: str, games: int | None, seed: int, out: Path | None) -> None:
    """Train the network of Ludo's Expert or Master by self-play.

    Stop it at any time: the same command carries on, and ends with the same weights.
    """
    # The matrices are small: more threads only wait for each other.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    out = out or Path(f"{level}.bin")
    checkpoint = out.with_name(out.name + ".checkpoint")
    run = _open_run(checkpoint, out, level, seed, games or GAMES[level])
    _save(run, checkpoint, out)
    began, played_before = time.monotonic(), run.played
    try:
        while not run.done:
            due = time.monotonic() + SAVE_SECONDS
            run.play_round()
            while not run.done and time.monotonic() < due:
                run.play_round()
            _save(run, checkpoint, out)
            click.echo(_progress(run, (run.played - played_before) / (time.monotonic() - began)), err=True)
    except KeyboardInterrupt:
        click.echo(f"Stopped. The same command carries on from {checkpoint}.", err=True)
        raise SystemExit(130) from None
    click.echo(f"Wrote {out} after {run.played:,} games. Try it: dicehall arena {out} expert")


def _open_run(checkpoint: Path, out: Path, level: str, seed: int, games: int) -> SelfPlay:
    # Imported here so that the other commands start without numpy.
    import numpy as np

    from dicehall_engine.ludo.training.refining import Refining
    from dicehall_engine.ludo.training.selfplay import SelfPlay

    course = Refining if level == Refining.level else SelfPlay
    if not checkpoint.exists():
        if out.exists():
            raise click.ClickException(
                f"{out} exists and has no checkpoint. Remove it or choose another --out."
            )
        return course(seed, games)
    try:
        with checkpoint.open("rb") as file, np.lib.npyio.NpzFile(file) as arrays:
            run = course.resumed(arrays)
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
        raise click.ClickException(f"Cannot resume from {checkpoint}: {error}") from error
    if (run.seed, run.matches) != (seed, games):
        raise click.ClickException(
            f"{checkpoint} is a run with --seed {run.seed} --games {run.matches}. "
            "Give those to resume it, or choose another --out."
        )
    click.echo(f"Resuming after {run.played:,} games.", err=True)
    return run


def _save(run: SelfPlay, checkpoint: Path, out: Path) -> None:
    import numpy as np

    arrays = io.BytesIO()
    np.savez(arrays, **run.checkpoint())
    for path, data in ((checkpoint, arrays.getvalue()), (out, run.learner.export())):
        draft = path.with_name(path.name + ".draft")
        try:
            draft.write_bytes(data)
            draft.replace(path)
        except OSError as error:
            raise click.ClickException(f"Cannot write {path}: {error.strerror}.") from error


def _progress(run: SelfPlay, speed: float) -> str:
    share = min(1, run.played / run.matches)
    line = f"{share:4.0%}  {run.played:,} of {run.matches:,} games, {speed:.0f} a second"
    if run.done or not speed:
        return line
    return f"{line}, about {(run.matches - run.played) / speed / 60:.0f} min left"
