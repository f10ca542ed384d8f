"""Many clients who play match after match, and the ledger of what they saw."""

import asyncio
import contextlib
from collections import Counter, defaultdict
from random import Random
from time import time

from tests.faults.client import Client

PUBLIC_TABLES = [("snakes", 2)] * 7 + [("snakes", 3), ("snakes", 4), ("ludo", 2)]
QUICK_LUDO = {"type": "queue", "game": "ludo", "players": 2, "options": {"tokens": 2, "start_out": True}}


def _is_rated(state):
    """A private match has a room, or is slow."""
    people = [seat for seat in state["seats"] if seat and not seat["bot"]]
    return state["game"] == "ludo" and not state.keys() & {"room", "slow"} and len(people) > 1


class Ledger:
    def __init__(self):
        self.seen = defaultdict(set)
        """For each match, the text of every update and snapshot."""
        self.decisions = defaultdict(set)
        """For each match and turn, the different ways in which it was seen to be played."""
        self.endings = {}
        """For each player and match, the last seq and state that they held."""
        self.nonces = {}
        self.slept = set()
        self.unplugged = defaultdict(list)
        self.stalls = []
        """When the clients themselves got no CPU."""
        self.fault = None
        self.recoveries = defaultdict(list)
        self.refusals = Counter()

    def saw(self, client, message, text):
        self.seen[message["match"]].add(text)
        self.endings[client.id, message["match"]] = client.seq, client.state

    def rated_matches(self):
        """Those that have begun, since the suite plays every match out."""
        return {match for (_, match), (_, state) in self.endings.items() if _is_rated(state)}

    def saw_decision(self, client, update):
        if any(event["type"] in ("rolled", "moved") for event in update["events"]):
            turn = client.state["turn"]["id"]
            self.decisions[update["match"], turn].add(hash((update["seq"], repr(update["events"]))))


class Crowd:
    def __init__(self, url, players, think_seconds, seed, rated_share=0):
        self.url, self.think_seconds, self.rated_share = url, think_seconds, rated_share
        self.ledger = Ledger()
        self.wants_more = True
        self.codes, self.abandoned = [], []
        self.clients = [Client(self, Random(f"{seed} {number}")) for number in range(players)]

    def recovering_from(self, kind):
        return any(client.cut_by and client.cut_by[0] == kind for client in self.clients)

    def next_table(self, luck):
        if self.rated_share and luck.random() < self.rated_share:
            return QUICK_LUDO
        if luck.random() < 0.5:
            game, players = luck.choice(PUBLIC_TABLES)
            return {"type": "queue", "game": game, "players": players}
        if self.codes:
            return {"type": "join", "code": self.codes.pop()}
        return {"type": "create", "game": "ludo", "players": 2, "options": {"tokens": 2}}

    @contextlib.asynccontextmanager
    async def playing(self):
        try:
            async with asyncio.TaskGroup() as group:
                tasks = [group.create_task(client.run()) for client in self.clients]
                tasks.append(group.create_task(self._note_stalls()))
                yield self
                for task in tasks:
                    task.cancel()
        finally:
            for socket in self.abandoned:
                socket.transport.abort()

    async def _note_stalls(self):
        while True:
            before = time()
            await asyncio.sleep(0.1)
            if time() - before > 1:
                self.ledger.stalls.append((before, time()))
