"""Whole logs of matches, played without a server."""

import random

from dicehall_engine import dice, facts, game_named
from dicehall_engine.seating import Seat
from dicehall_engine.table import Setup
from dicehall_server.matches import records
from dicehall_server.matches.archive import EndedMatch
from dicehall_server.matches.state import MatchState, advance


class Log:
    def __init__(self, players, game="ludo", seed=1, at=1_800_000_000_000, private=True, **options):
        self.random, self.at = random.Random(seed), at
        self.id, self.state, self.records = self.random.randbytes(12).hex(), MatchState(), []
        secret = self.random.randbytes(32)
        options = game_named(game).settle(len(players), options, True)
        setup = Setup(
            game,
            len(players),
            options,
            15,
            private,
            seed=secret.hex(),
            commitment=dice.commitment(secret).hex(),
        )
        seats = [each if isinstance(each, Seat) else Seat(each, f"Player {each}") for each in players]
        self.add(records.Opening(setup, tuple(seats)))

    def add(self, entry):
        id = records.new_id()
        self.state, _ = advance(self.state, id, self.at, entry)
        self.records.append(records.pack(id, self.at, entry))
        self.at += self.random.randrange(300, 9000)
        return self

    def play(self, until=lambda state: False, digits=lambda: 32, by=lambda: facts.PLAYER, choose=None):
        while not self.state.over and not until(self.state):
            if movable := self.state.table.position.movable:
                token = choose(self.state.table.position) if choose else self.random.choice(movable)
                self.add(facts.Move(token, by()))
            else:
                self.add(self.state.roll(self.random.randbytes(16).hex()[: digits()], by()))
        return self

    def ended(self, start=0):
        return EndedMatch(self.id, self.state, self.records[start:])
