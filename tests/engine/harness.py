"""Plays any game at random, and holds it to all that docs/adding-a-game.md asks."""

import functools
import random
import typing

import msgspec
import pytest

from dicehall_engine import GAMES, events, facts, view
from dicehall_engine.plugins import chances_of, events_of, sizes_of
from dicehall_engine.proof import verify
from dicehall_engine.review import replay
from dicehall_engine.table import apply, bot_token
from tests.engine.matches import as_sent, every_setup, record, seated

MOST_DECISIONS = 20_000
MOST_ROLLS = 20_000
"""For one size. If every combination of options would take more, a seeded sample is played."""
TABLE_EVENTS = (events.rolled, events.chose, events.timed_out)


@functools.cache
def fields_of(kind):
    written = {name: hint for name, hint in kind.__annotations__.items() if name != "return"}
    hints = typing.get_type_hints(type("Fields", (), {"__annotations__": written}), kind.__globals__)
    return {name.rstrip("_"): hint for name, hint in hints.items()}


def check_events(game, happened):
    kinds = {kind.__name__: kind for kind in events_of(game) + TABLE_EVENTS}
    for event in happened:
        assert event["type"] in kinds, f"{game.name}.events does not list {event['type']}"
        fields = fields_of(kinds[event["type"]])
        assert event.keys() - {"type", "by"} == fields.keys()
        for name, hint in fields.items():
            msgspec.convert(event[name], hint)


def tuples(value):
    return tuple(map(tuples, value)) if isinstance(value, list) else value


def check_position(game, table, opening, luck):
    """What is too slow to check at every decision."""
    position = table.position
    restored = opening.restored(tuples(as_sent(position.saved())))
    for name in ("seat", "places", "movable", "ranks"):
        assert getattr(restored, name) == getattr(position, name), f"`saved` loses {name}"
    chances = chances_of(position)
    assert not chances or (len(chances) == table.setup.players and min(chances) >= 0 and sum(chances) > 0.999)
    if position.movable:
        assert bot_token(table, luck) in position.movable
        assert all(position.choose(level, luck) in position.movable for level in game.levels)
    elif position.ranks is None:
        assert restored.roll(6)[1] == position.roll(6)[1]


def play(game, players, options, chance, check):
    table, _ = seated(game.name, players, options, round=chance.randint(1, players), turn_seconds=15)
    opening, client = table.position, view.state(table)
    for now in range(MOST_DECISIONS):
        before, turn = table, client["turn"]
        by = facts.TIMEOUT if chance.random() < 0.01 else facts.PLAYER
        if turn["action"] == "move":
            assert [move["token"] for move in turn["moves"]] == turn["tokens"]
            fact = facts.Move(chance.choice(turn["tokens"]), by)
        else:
            fact = facts.Roll(chance.randint(1, 6), "", by)
        table, happened = apply(before, fact, now)

        client |= view.patch(before, table)
        assert client == view.state(table)
        check_events(game, happened)
        if check:
            check(before.position, happened, table.position, options)
        if now < 10 or now % 100 == 0 or client["status"] == "finished":
            check_position(game, table, opening, chance.random)
        if client["status"] == "finished":
            return as_sent(client)
        assert client["turn"]["id"] == turn["id"] + 1
    pytest.fail("The match does not end.")


def check_game(name, players, check=None):
    """Play one size under many options. `check(before, events, after, options)` sees each decision."""
    game, chance = GAMES[name], random.Random(f"{name} {players}")
    assert players in sizes_of(game).values
    setups = [options for size, options in every_setup(name) if size == players]
    assert setups, f"`settle` refuses every table of {players}"
    rolls = 0
    for options in chance.sample(setups, len(setups)):
        if rolls > MOST_ROLLS:
            break
        rolls += game.usual_rolls(players, options)
        assert game.settle(players, as_sent(options), True) == options
        end = play(game, players, options, chance, check)
        assert end["turn"] is None and len(end["ranks"]) == players
        assert all(rank == 1 + sum(other < rank for other in end["ranks"]) for rank in end["ranks"])
    assert rolls > 0
    as_sent(game.geometry())
    match = record(name, players, setups[-1], seed=1)
    assert as_sent(verify(match).ranks) == as_sent(replay(match)["ranks"]) == match["state"]["ranks"]
