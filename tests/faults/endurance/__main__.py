import asyncio
import os
import pickle
import tempfile
from itertools import takewhile
from math import inf
from time import time

import click

from tests.faults.endurance.run import Embedded, Shared, run

THINK_SECONDS, GAP_SECONDS = 0.1, 0.2


@click.command()
@click.option("--seed", default=1, show_default=True, help="Chooses the victims and the players' habits.")
@click.option("--kills", default=1000, show_default=True, type=click.IntRange(1))
@click.option("--embedded", is_flag=True, help="One process on the embedded store, in place of three.")
@click.option("--minutes", default=inf, help="Stop killing after this long, and check what has been played.")
def main(seed, kills, embedded, minutes):
    """Kill servers while every kind of match is played. Exits with 1 if a check fails."""
    began, site = time(), Embedded if embedded else Shared
    faults = takewhile(lambda kind: time() < began + 60 * minutes, ["kill"] * kills)
    evidence = asyncio.run(run(seed, site, faults, THINK_SECONDS, GAP_SECONDS))
    verdict = evidence.verdict()
    print(f"Seed {seed}, on {'the embedded store' if embedded else 'Redis'}, in {time() - began:.0f} s")
    print(f"{os.cpu_count()} cores, load average {os.getloadavg()[1]:.1f} over the last 5 minutes")
    verdict.print()
    print(f"  rolls lost: {verdict.counts['rolls lost']}; refusals: {dict(evidence.ledger.refusals)}")
    if verdict.problems:
        with tempfile.NamedTemporaryFile(prefix="dicehall-evidence-", suffix=".pickle", delete=False) as file:
            pickle.dump(evidence, file)
        print(f"What the checkers were given is in {file.name}")
    raise SystemExit(bool(verdict.problems))


main()
