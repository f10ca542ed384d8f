"""Seeded matches for the engine's tests."""

import itertools
import json
import random

from dicehall_engine import GAMES, Refusal, dice, facts, view
from dicehall_engine.plugins import sizes_of
from dicehall_engine.seating import Seat
from dicehall_engine.snakes.boards import random_board
from dicehall_engine.table import Fixture, Setup, apply, open_table

# The board of IBM's Ponder This, February 2020.
PONDER_THIS = (
    "1-38,4-14,9-31,21-42,28-84,36-44,51-67,71-91,80-100,"
    "16-6,47-26,49-11,56-53,62-19,64-60,87-24,93-73,95-75,98-78"
)


def as_sent(value):
    return json.loads(json.dumps(value))


def every_setup(name):
    """Each table size with each combination of options that the game accepts."""
    game = GAMES[name]
    luck = random.Random(name).random
    for players, *values in itertools.product(*(option.values for option in (sizes_of(game), *game.options))):
        options = {option.name: value for option, value in zip(game.options, values, strict=True)}
        if options.get("board") == "custom":
            options["jumps"] = random_board(luck)
        try:
            yield players, game.settle(players, options, True)
        except Refusal as refusal:
            assert refusal.code == "bad_options"


def trained_setups():
    """Ludo's setups that Expert's training knows: the cross, where a partner who is home sits out."""
    return [
        (size, options)
        for size, options in every_setup("ludo")
        if size <= 4 and "partner_rolls" not in options
    ]


def positions(name, players, options, seed, level="easy"):
    """Every position of one match, the last included."""
    luck = random.Random(seed).random
    position = GAMES[name].start(players, options, 0)
    while position.ranks is None:
        yield position
        if position.movable:
            position, _ = position.move(position.choose(level, luck))
        else:
            position, _ = position.roll(1 + int(luck() * 6))
    yield position


def seated(name, players, options, **setup):
    seats = tuple(Seat(f"p{seat}", f"Zoë {seat}") for seat in range(players))
    return open_table(Setup(name, players, GAMES[name].settle(players, options, True), **setup), seats, 0)


def record(name, players, options, seed, levels=None, round=1, stop_after=None, decider=None, time_at=None):
    """A match with checkable dice, as the server gives it out. `decider(table)` says who decides,
    and time is called at the turn `time_at`."""
    chance = random.Random(seed)
    levels = levels or (GAMES[name].levels[:1] or ("medium",)) * players
    secret = chance.randbytes(32)
    chain = dice.commitment(secret)
    setup = {"round": round, "fixture": Fixture("ACDEFH", 1, 1) if time_at else None}
    table, events = seated(name, players, options, commitment=chain.hex(), seed=secret.hex(), **setup)
    while table.seating.status == "playing":
        position = table.position
        by = facts.TIMEOUT if chance.random() < 0.05 else facts.PLAYER
        if decider:
            by = decider(table)
        if table.turn_id == stop_after:
            fact = facts.Close()
        elif table.turn_id == time_at and not table.seating.last_lap:
            fact = facts.CallTime()
        elif position.movable:
            fact = facts.Move(position.choose(levels[position.seat], chance.random), by)
        else:
            nonce = chance.randbytes(4).hex() if by == facts.PLAYER else ""
            chain = dice.advance(chain, nonce)
            fact = facts.Roll(dice.die(secret, chain), nonce, by)
        table, more = apply(table, fact, 0)
        events += more
    return as_sent(
        {"format": 1, "match": "m", "seq": table.turn_id, "state": view.state(table), "events": events}
    )
