"""A small crowd with every kind of player in it."""

from random import Random

from tests.faults.crowd import QUICK_LUDO, Crowd
from tests.faults.pairs import Correspondent, Invite, Regular

QUEUERS, ENTRANTS = 4, 5


class Mix(Crowd):
    def __init__(self, url, web, think_seconds, seed):
        super().__init__(url, QUEUERS, think_seconds, seed)
        room, slow = Invite(), Invite()
        for seat in (0, 1):
            self.clients += [
                Regular(self, Random(f"{seed} regular {seat}"), room, seat),
                Correspondent(self, Random(f"{seed} correspondent {seat}"), slow, seat, web),
            ]

    def next_table(self, luck):
        """Few people fill only a few queues."""
        return QUICK_LUDO if luck.random() < 0.5 else {"type": "queue", "game": "snakes", "players": 2}
