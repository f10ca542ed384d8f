"""`dicehall loadtest`."""

import asyncio
import contextlib
import json
import math
from collections.abc import Sequence
from time import monotonic, process_time
from typing import Any

import click

from dicehall_client import Disconnected
from dicehall_client.link import socket_url
from dicehall_server.cli.crowd import MEASURES, LoadTest
from dicehall_server.runtime.files import raise_file_limit

PROGRESS_SECONDS = 2
PERCENTILES = {"p50": 0.5, "p90": 0.9, "p99": 0.99, "max": 1.0}
TOO_BUSY = 0.8


@click.command(
    "loadtest", short_help="Measure your server under load.", context_settings={"show_default": True}
)
@click.argument("url")
@click.option("--players", type=click.IntRange(1, 20_000), default=120, help="Players, each with a socket.")
@click.option("--watchers", type=click.IntRange(0, 20_000), default=20, help="Watchers of their matches.")
@click.option("--seconds", type=click.FloatRange(0.1, 3600), default=30, help="How long to play.")
@click.option("--think", type=click.FloatRange(0, 60), default=0.2, help="Mean seconds before each move.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
def command(url: str, players: int, watchers: int, seconds: float, think: float, as_json: bool) -> None:
    """Play real matches of both games on your server at URL, and print the latencies.

    The players are new guests in the public queues, so use a server that people are not playing on, and
    start it with --exempt-address for this machine. The exit status is 1 if anything failed.
    """
    try:
        socket_url(url)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="URL") from None
    if math.isnan(seconds + think):
        raise click.UsageError("--seconds and --think must be numbers.")
    raise_file_limit()
    test = LoadTest(url, players, watchers, think)
    began, used = monotonic(), process_time()
    try:
        with contextlib.suppress(KeyboardInterrupt):
            asyncio.run(_run(test, seconds))
    except Disconnected as error:
        raise click.ClickException(str(error)) from None
    took = monotonic() - began
    report = _report(test, min(took, seconds), (process_time() - used) / took)
    click.echo(json.dumps(report) if as_json else _table(report))
    if report["errors"]:
        raise SystemExit(1)


async def _run(test: LoadTest, seconds: float) -> None:
    async def show_progress() -> None:
        began, counted = monotonic(), 0
        while True:
            await asyncio.sleep(PROGRESS_SECONDS)
            recent = test.timings["move"][counted:]
            counted += len(recent)
            click.echo(
                f"{monotonic() - began:4.0f} s  {len(test.clients):,} connected"
                f"  {len(recent) / PROGRESS_SECONDS:,.0f} moves/s  p99 {_spread(recent).get('p99', '-')} ms"
                f"  {test.errors.total():,} errors",
                err=True,
            )

    progress = asyncio.create_task(show_progress())
    try:
        await test.run(seconds)
    finally:
        progress.cancel()


def _spread(seconds: Sequence[float]) -> dict[str, float]:
    ordered = sorted(seconds)
    return {"count": len(ordered)} | {
        name: round(ordered[math.ceil(share * len(ordered)) - 1] * 1000, 1)
        for name, share in PERCENTILES.items()
        if ordered
    }


def _report(test: LoadTest, seconds: float, busy: float) -> dict[str, Any]:
    moves = len(test.timings["move"])
    return {
        "seconds": round(seconds, 1),
        "moves": moves,
        "moves_per_second": round(moves / seconds, 1),
        "finished": dict(test.finished),
        "latency_ms": {measure: _spread(timings) for measure, timings in test.timings.items()},
        "errors": dict(test.errors) | ({} if moves else {"No move was played.": 1}),
        "generator_busy": round(busy, 2),
    }


def _table(report: dict[str, Any]) -> str:
    lines = [f"{'Milliseconds':<20}" + "".join(f"{name:>10}" for name in ("count", *PERCENTILES))]
    for measure, spread in report["latency_ms"].items():
        lines.append(f"{MEASURES[measure]:<20}" + "".join(f"{value:>10,}" for value in spread.values()))
    finished = ", ".join(f"{count:,} {game}" for game, count in sorted(report["finished"].items()))
    lines.append(
        f"{report['moves']:,} moves in {report['seconds']:g} s, {report['moves_per_second']:,.0f} a second."
        f" Matches finished: {finished or 'none'}."
    )
    lines += [f"Error, {count:,} times: {error}" for error, count in report["errors"].items()]
    if report["generator_busy"] > TOO_BUSY:
        lines.append(
            "This command used a whole core, so it may be the limit. Run several, each with fewer players."
        )
    return "\n".join(lines)
