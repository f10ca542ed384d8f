"""Whole logs of matches, played without a server."""

import random

from dicehall_engine import dice, facts, game_named
from dicehall_engine.seating import Seat
from dicehall_engine.table import Setup
from dicehall_server.matches import records
from dicehall_server.matches.archive import EndedMatch
from dicehall_server.matches.state import MatchState, advance


class Log:
    def __init__(self, players, game="ludo", seed=1, at=1_800_000_000_000, **options):
        self.random, self.at = random.Random(seed), at
        self.id, self.state, self.records = self.random.randbytes(12).hex(), MatchState(), []
        secret = self.random.randbytes(32)
        options = game_named(game).settle(len(players), options, True)
        setup = Setup(
            game, len(players), options, 15, seed=secret.hex(), commitment=dice.commitment(secret).hex()
        )
        self.add(records.Opening(setup, tuple(Seat(id, f"Player {id}") for id in players)))

    def add(self, entry):
        id = records.new_id()
        self.state, _ = advance(self.state, id, self.at, entry)
        self.records.append(records.pack(id, self.at, entry))
        self.at += self.random.randrange(300, 9000)
        return self

    def play(self, until=lambda state: False, digits=lambda: 32, by=lambda: facts.PLAYER):
        while not self.state.over and not until(self.state):
            if movable := self.state.table.position.movable:
                self.add(facts.Move(self.random.choice(movable), by()))
            else:
                self.add(self.state.roll(self.random.randbytes(16).hex()[: digits()], by()))
        return self

    def ended(self, start=0):
        return EndedMatch(self.id, self.state, self.records[start:])
