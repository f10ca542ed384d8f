"""A small crowd with every kind of player in it."""

from random import Random

from tests.faults.client import Client
from tests.faults.crowd import Crowd
from tests.faults.pairs import Correspondent, Invite, Regular

QUEUERS, ENTRANTS = 4, 5


class Queuer(Client):
    async def _choose(self):
        """Waits for a person, since a match against a bot is not rated."""
        return None if self.queued and self.crowd.wants_more else await super()._choose()


class Mix(Crowd):
    def __init__(self, url, web, think_seconds, seed):
        super().__init__(url, 0, think_seconds, seed, rated_share=1)
        self.clients = [Queuer(self, Random(f"{seed} {number}")) for number in range(QUEUERS)]
        room, slow = Invite(), Invite()
        for seat in (0, 1):
            self.clients += [
                Regular(self, Random(f"{seed} regular {seat}"), room, seat),
                Correspondent(self, Random(f"{seed} correspondent {seat}"), slow, seat, web),
            ]
