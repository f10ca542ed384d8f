"""Quick Ludo is the one set of house rules that queues take, and the estimate of visits that suggests it."""

import pytest

from benchmarks.ludo_visits import rolls_and_visits
from dicehall_engine import GAMES, Refusal
from dicehall_engine.games import public_tables
from dicehall_engine.plugins import usual_visits

LUDO = GAMES["ludo"]
QUICK = {"tokens": 2, "start_out": True}


def test_each_size_has_the_usual_queue_and_one_quick_one():
    tables = [(players, options["tokens"], options["start_out"]) for players, options in public_tables(LUDO)]
    assert tables == [(size, *rules) for size in (2, 3, 4) for rules in ((4, False), (2, True))]


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (2, {"tokens": 2}),
        (2, {"start_out": True}),
        (2, QUICK | {"blockades": True}),
        (2, QUICK | {"start_out": 1}),
        (2, QUICK | {"speed": 1}),
        (5, QUICK),
    ],
)
def test_a_queue_refuses_whatever_is_only_nearly_quick(players, options):
    with pytest.raises(Refusal) as refused:
        LUDO.settle(players, options, False)
    assert refused.value.code == "bad_options"


def test_the_estimate_of_visits_is_what_matches_take():
    _, visits = rolls_and_visits(3, QUICK, 150)
    assert usual_visits(LUDO, 3, QUICK) == pytest.approx(visits / 150 / 3, rel=0.15)
