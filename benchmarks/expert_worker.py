"""How long Expert or Master takes to choose in the browser's worker, from the page's question to the answer.

Plays seeded matches on the built page's WebAssembly in Chromium, and checks each choice
against CPython's. Each repeat starts a new worker, and each question counts at its quickest, which leaves
out other programs' use of the machine. From the repository's root, after scripts/build-page:

    python -m benchmarks.expert_worker [--level L] [--players N] [--page DIR] [--matches N] [--repeats N]
"""

import statistics
import sys
from pathlib import Path

import click
from playwright.sync_api import sync_playwright

from tests.browser.chromium import ROOT, launch_options
from tests.wasm.engines import Transcript, shipped_worker

LIMITS_MS = {"expert": 150, "master": 1000}


def report(name: str, times: list[float]) -> None:
    median, slow = statistics.median(times), statistics.quantiles(times, n=100)[-1]
    print(f"{name:<18}{len(times):>7}{median:>9.1f}{slow:>9.1f}{max(times):>9.1f}")


@click.command(help=__doc__)
@click.option(
    "--page",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=ROOT / "server/dicehall_server/page",
    help="The built page.",
)
@click.option("--matches", type=click.IntRange(min=1), default=2, show_default=True)
@click.option("--repeats", type=click.IntRange(min=1), default=3, show_default=True)
@click.option("--level", type=click.Choice(list(LIMITS_MS)), default="expert", show_default=True)
@click.option("--players", type=click.IntRange(2, 6), default=4, show_default=True)
def main(page: Path, level: str, players: int, matches: int, repeats: int) -> None:
    transcript = Transcript()
    for seed in range(matches):
        transcript.play_match("ludo", {}, [level] * players, seed)
    runs = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options())
        for _ in range(repeats):
            with shipped_worker(browser, page) as worker:
                timed = worker.timed_answers(transcript.questions)
            if [answer for answer, _ in timed] != transcript.answers:
                sys.exit("The worker and CPython disagree. Was the page built from this engine?")
            runs.append([milliseconds for _, milliseconds in timed])

    times: dict[str, list[float]] = {}
    spent = 0.0
    for (method, _), answer, *tries in zip(transcript.questions, transcript.answers, *runs, strict=True):
        spent += min(tries)
        # Master answers nothing until it has finished thinking.
        if answer["value"] is not None:
            times.setdefault(method, []).append(spent)
            spent = 0.0
    print(f"Starting the worker, loading Expert and opening a match: {times['open_match'][0]:.0f} ms\n")
    print(f"{'ms':<18}{'count':>7}{'median':>9}{'p99':>9}{'most':>9}")
    report(f"{level.title()}'s choice", times["choose"])
    report("A roll or a move", times["play"])
    if max(times["choose"]) >= LIMITS_MS[level]:
        sys.exit(f"A choice took {LIMITS_MS[level]} ms or more.")


if __name__ == "__main__":
    main()
