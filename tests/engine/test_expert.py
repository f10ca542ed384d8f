import random
import sys

import numpy as np
import pytest

from dicehall_engine.ludo.expert import weights
from dicehall_engine.ludo.expert.batch_features import tower_inputs
from dicehall_engine.ludo.expert.batch_network import BatchNetwork
from dicehall_engine.ludo.expert.network import PlainNetwork
from dicehall_engine.ludo.expert.player import expert_from
from dicehall_engine.ludo.expert.scenes import scenes_of
from dicehall_engine.ludo.training import refining, selfplay
from dicehall_engine.ludo.training.learner import Learner
from dicehall_engine.ludo.training.refining import Refining
from dicehall_engine.ludo.training.selfplay import SelfPlay
from dicehall_engine.ludo.training.simulator import outcomes
from tests.engine.matches import positions, trained_setups
from tests.engine.test_ludo_rules import YARD, H, after, at


@pytest.fixture(scope="module")
def seen():
    """Unfinished positions from matches under many rules."""
    setups = random.Random(2).sample(trained_setups(), 40)
    played = (positions("ludo", *setup, seed, "medium") for seed, setup in enumerate(setups))
    return [position for match in played for position in match if position.ranks is None]


@pytest.mark.parametrize("name", [weights.EXPERT, weights.MASTER])
def test_the_plain_and_the_numpy_network_give_the_very_same_scores(seen, name):
    layers = weights.decode(weights.shipped(name))
    sample = [position for position in seen if not position.movable][::16]
    assert PlainNetwork(layers).scores(sample) == BatchNetwork(layers).scores(sample)


def test_without_numpy_expert_chooses_the_same_moves(seen, monkeypatch):
    choices = [position for position in seen if position.movable][::12]
    with_numpy = [position.choose("expert", None) for position in choices]
    monkeypatch.setitem(sys.modules, "dicehall_engine.ludo.expert.batch_network", None)
    assert expert_from(weights.shipped()).choose_each(choices) == with_numpy


def test_chances_add_up_over_the_sides(seen):
    for position in seen[::15]:
        chances = position.chances()
        assert min(chances) >= 0
        assert sum(chances) == pytest.approx(2 if position.rules.teams else 1)
        assert not position.rules.teams or chances[:2] == chances[2:]


def test_chances_follow_the_race():
    assert at(YARD, YARD).chances() == pytest.approx([0.5, 0.5], abs=0.03)
    assert at(YARD, YARD, YARD, YARD).chances() == pytest.approx([0.25] * 4, abs=0.03)
    assert at(YARD, (H, H, H, 53), YARD).chances()[1] > 0.97
    assert after(at((55, H), (1, 2), (3, 4), play_on=True), 1).chances() == [1, 0, 0]


def test_the_simulator_agrees_with_the_engine_on_every_roll(seen):
    due = [each for each in seen if not each.movable and not (each.rules.three_sixes and each.sixes == 2)]
    dice = np.random.default_rng(0).integers(1, 7, len(due), np.int32)
    expected, won = [], []
    for number, (position, die) in enumerate(zip(due, dice.tolist(), strict=True)):
        rolled, _ = position.roll(die)
        for end in [rolled.move(token)[0] for token in rolled.distinct_moves()] or [rolled]:
            expected.append((number, end))
            won.append(all(seat in end.finished for seat in end.rules.side(position.seat)))

    found = outcomes(scenes_of(due), dice)
    scenes = scenes_of([end for _, end in expected])
    assert found.match.tolist() == [number for number, _ in expected]
    assert found.won.tolist() == won and any(won)
    assert np.array_equal(found.after.places, scenes.places)
    assert np.array_equal(found.after.misses, scenes.misses)
    assert np.array_equal(found.after.roller[~found.won], scenes.roller[~found.won])


def test_the_gradient_is_the_slope_of_the_loss(seen):
    chance = np.random.default_rng(1)
    scenes = scenes_of([position for position in seen if not position.movable][::100])
    inputs = (*tower_inputs(scenes), scenes.teams)
    targets = Learner.untrained(chance).chances(*inputs)
    learner = Learner.untrained(chance)
    gradient = learner.gradient(*inputs, targets)
    # A team's term stands under each partner that still plays, and counts once.
    playing = inputs[1]
    repeats = 1 + scenes.teams[:, None] * playing[:, [2, 3, 0, 1]]

    def loss(step):
        chances = Learner(learner.memory + step * gradient, 0, learner.widths).chances(*inputs)
        return -(targets / repeats * np.log(chances + 1e-30))[playing].sum() / len(targets)

    assert (loss(0.05) - loss(-0.05)) / 0.1 == pytest.approx(gradient @ gradient, rel=0.02)


def test_exported_weights_give_the_learners_chances(seen):
    learner = Learner.untrained(np.random.default_rng(1))
    sample = [each for each in seen if not each.movable and not each.finished and len(each.places) == 4][
        ::200
    ]
    scenes = scenes_of(sample)
    exported = expert_from(learner.export())
    found = [exported.chances(position) for position in sample]
    assert np.allclose(found, learner.chances(*tower_inputs(scenes), scenes.teams), atol=0.005)


def test_masters_training_begins_with_all_that_expert_knows(seen):
    sample = [position for position in seen if not position.movable][::100]
    layers = weights.decode(Refining(1, 1).learner.export())
    assert [len(layer[0]) for layer in layers] == list(refining.WIDER[1:])
    known = weights.decode(weights.shipped(weights.EXPERT))
    assert BatchNetwork(layers).scores(sample) == BatchNetwork(known).scores(sample)


def test_a_checkpoint_of_release_1_is_experts_and_not_masters():
    checkpoint = SelfPlay(3, 1000).checkpoint()
    checkpoint["facts"] = checkpoint["facts"].replace('"level": "expert", ', "")
    assert "level" not in checkpoint["facts"] and SelfPlay.resumed(checkpoint).seed == 3
    with pytest.raises(ValueError, match="a run with --level expert"):
        Refining.resumed(checkpoint)


@pytest.mark.parametrize("course", [SelfPlay, Refining])
def test_a_resumed_run_learns_exactly_what_an_unbroken_one_does(course, monkeypatch):
    monkeypatch.setattr(selfplay, "ROLLS_IN_A_ROUND", 2)
    monkeypatch.setattr(refining, "HEAD_START", 3)
    unbroken = course(3, 1000)
    unbroken.play_round()
    halfway = unbroken.learner.export()
    resumed = course.resumed({name: np.array(value) for name, value in unbroken.checkpoint().items()})
    unbroken.play_round()
    resumed.play_round()
    assert resumed.learner.export() == unbroken.learner.export() != halfway


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"PK" + data, "not a file of Expert's weights"),
        (lambda data: data[:-1], "cut short"),
        (lambda data: data[:16] + b"\x09" + data[17:], "format 9"),
        (lambda data: data[:20] + b"\x09" + data[21:], "do not fit"),
    ],
)
def test_spoilt_weights_are_refused(spoil, cause):
    with pytest.raises(ValueError, match=cause):
        weights.decode(spoil(weights.shipped()))
