"""Tournaments through faults: an organiser who holds one after another, and entrants who only play in them.

`run` is a suite of its own, whose long form is `python -m tests.faults.tournaments`.
"""

import asyncio
import contextlib
import itertools
import tempfile
from functools import partial
from pathlib import Path
from random import Random

import click

from dicehall_server.seating.seater import Seater
from dicehall_server.tournaments import rounds
from dicehall_server.tournaments.visits import Visits
from tests.faults import suite
from tests.faults.alterations import spring, stop_in_mid_archive
from tests.faults.archive_checker import check_archive, read_database
from tests.faults.checker import check, stored_logs
from tests.faults.client import Client
from tests.faults.crowd import Crowd
from tests.faults.injections import Faults
from tests.faults.tournament_checker import check_tournament
from tests.faults.web import insist, web_client
from tests.harness import PostgresServer, RedisServer, until

TOURNAMENT_FAULTS = [
    "kill_while_pairing",
    "kill_holding_claims",
    "kill_before_announcing",
    "kill_before_commit",
    "kill_before_settling",
]
SHORT = {"game": "snakes", "options": {"overshoot": "win"}, "round_seconds": 1, "break_seconds": 0}
WISHES = [SHORT | {"players": 3, "rounds": 5, "final": True}, SHORT | {"players": 2, "format": "knockout"}]


def stop_in_mid_round(traps):
    """Adds a tournament's steps to those at which `spring` can stop a process."""
    open_round, open_table, seat = rounds.open_round, Seater.open, Visits._seat

    def pairing(*arguments):
        open_round(*arguments)
        spring(traps, "pairing")

    async def opening(self, room, reservations, layout):
        if any(each.claim.id.startswith("tournament") for each in reservations):
            spring(traps, "claimed")
        return await open_table(self, room, reservations, layout)

    async def seating(*arguments):
        await seat(*arguments)
        spring(traps, "unannounced")

    rounds.open_round, Seater.open, Visits._seat = pairing, opening, seating
    stop_in_mid_archive(traps)


class TournamentFaults(Faults):
    async def kill_while_pairing(self):
        await self._restart(await self._trap("pairing"))

    async def kill_holding_claims(self):
        await self._restart(await self._trap("claimed"))

    async def kill_before_announcing(self):
        await self._restart(await self._trap("unannounced"))


class Entrant(Client):
    KIND = "in tournaments"

    def _take(self, message, text):
        if message["type"] == "snapshot" and message["match"] != self.match and self.status != "finished":
            # The next round does not wait for someone who was cut off to see the last one end.
            self.ledger.endings.pop((self.id, self.match), None)
        super()._take(message, text)


class Season:
    def __init__(self, proxy, entrants, think_seconds, seed, ledger=None):
        self._url = proxy.url
        self.crowd = crowd = Crowd(proxy.ws_url, 0, think_seconds, seed)
        crowd.ledger, crowd.wants_more = ledger or crowd.ledger, False
        crowd.clients = [Entrant(crowd, Random(f"{seed} entrant {number}")) for number in range(entrants)]
        self.shown = []
        """Each tournament, as its route last gave it."""
        self._wants_more = True

    @contextlib.asynccontextmanager
    async def held(self):
        """On the way out, the tournament in play is finished."""
        async with (
            web_client(self._url) as self._web,
            self.crowd.playing(),
            asyncio.TaskGroup() as group,
        ):
            await until(lambda: all(client.greeted for client in self.crowd.clients))
            self._organising = group.create_task(self._organise())
            yield self
            await self.finish()

    async def finish(self):
        """A tournament that does not end is the checker's to report."""
        self._wants_more = False
        await asyncio.wait([self._organising], timeout=suite.FINISH_SECONDS)
        self._organising.cancel()
        with contextlib.suppress(TimeoutError):
            await until(lambda: all(client.at_rest for client in self.crowd.clients))

    async def _organise(self):
        organiser = self.crowd.clients[0]
        for wish in itertools.cycle(WISHES):
            path = "/" + (await self._call(organiser, "POST", "", wish))["code"]
            await asyncio.gather(
                *(self._call(each, "POST", f"{path}/entries") for each in self.crowd.clients)
            )
            await self._call(organiser, "POST", f"{path}/start")
            self.shown.append(await self._call(organiser, "GET", path))
            while self.shown[-1]["status"] != "finished":
                await asyncio.sleep(0.3)
                await until(lambda: all(each.status != "playing" for each in self.crowd.clients), None)
                self.shown[-1] = await self._call(organiser, "GET", path)
            if not self._wants_more:
                return

    async def _call(self, client, method, path, body=None):
        """None, if the tournament is over by the time that a server answers."""
        answer = await insist(self._web, client, method, f"/api/tournaments{path}", body)
        if answer.is_success:
            return answer.json()
        assert answer.json()["code"] == "wrong_phase", answer.text
        return None


async def run(seed, kinds, entrants, think_seconds):
    """Gives the verdict, the tournaments as they were shown, and the logs."""
    luck = Random(seed)
    with contextlib.ExitStack() as stack:
        redis, postgres = stack.enter_context(RedisServer()), stack.enter_context(PostgresServer())
        store, database = stack.enter_context(redis.client()), postgres.new_database()
        traps = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        servers, proxy = stack.enter_context(
            suite.fleet(redis.url, partial(stop_in_mid_round, traps), database)
        )
        season = Season(proxy, entrants, think_seconds, seed)
        faults = TournamentFaults(servers, redis, season.crowd, luck, postgres, traps)
        async with season.held():
            await until(lambda: season.crowd.ledger.decisions)
            for kind in luck.sample(kinds, len(kinds)):
                await faults.inject(kind)
        logs = dict(stored_logs(store))
        verdict = check(season.crowd.ledger, logs)
        check_archive(verdict, logs, read_database(database))
    for shown in season.shown:
        check_tournament(verdict, shown, logs)
    return verdict, season.shown, logs


@click.command()
@click.option("--seed", default=1, show_default=True, help="Chooses the faults and the entrants' habits.")
@click.option("--each", default=3, show_default=True, help="How many of each fault.")
@click.option("--entrants", default=50, show_default=True, type=click.IntRange(3, 1000))
def main(seed, each, entrants):
    """Run the long form. Exits with 1 if a check fails."""
    postgres = [kind for kind in suite.DATABASE_FAULTS if kind.startswith("postgres")]
    kinds = ["kill", *TOURNAMENT_FAULTS, *suite.OTHER_FAULTS, *postgres] * each
    verdict, _, _ = asyncio.run(run(seed, kinds, entrants, 0.05))
    print(f"Seed {seed}: {len(kinds)} faults")
    verdict.print()
    raise SystemExit(bool(verdict.problems))


if __name__ == "__main__":
    main()
