"""Expert's network in floating point, with the gradient steps that train it."""

from __future__ import annotations

import numpy as np

from dicehall_engine.ludo.expert import weights
from dicehall_engine.ludo.expert.features import COLOURS, FEATURES, UNIT
from dicehall_engine.ludo.expert.scenes import Flags, Floats, Ints

WIDTHS = (COLOURS * FEATURES, 96, 32, 1)
SPREADS = (0.06, 0.14, 0.05)
MOMENTUM, SMOOTHING, EPSILON = 0.9, 0.999, 1e-8
AVERAGED_STEPS = 4000
_PARTNER = [2, 3, 0, 1]

Widths = tuple[int, ...]


def _layers(flat: Floats, widths: Widths) -> list[Floats]:
    """Views of a flat array: for each layer a row for each input, and last the biases."""
    layers, at = [], 0
    for inputs, outputs in zip(widths, widths[1:]):
        layers.append(flat[at : at + (inputs + 1) * outputs].reshape(inputs + 1, outputs))
        at += (inputs + 1) * outputs
    return layers


def _for_sides(shares: Floats, teams: Ints) -> Floats:
    return shares + shares[:, _PARTNER] * (teams[:, None] > 0)


class Learner:
    """Adam on a softmax over one tower for each colour. `memory` and `steps` are all of its state."""

    def __init__(self, memory: Floats, steps: int, widths: Widths) -> None:
        self.widths = widths
        self.memory = memory
        self.steps = steps
        self._weights, self._average, self._momentum, self._variance = memory
        self._layers = _layers(self._weights, widths)

    @classmethod
    def untrained(cls, random: np.random.Generator, widths: Widths = WIDTHS) -> Learner:
        size = sum((inputs + 1) * outputs for inputs, outputs in zip(widths, widths[1:]))
        memory = np.zeros((4, size), np.float32)
        for layer, spread in zip(_layers(memory[0], widths), SPREADS):
            layer[:-1] = random.normal(0, spread, layer[:-1].shape)
        memory[1] = memory[0]
        return cls(memory, 0, widths)

    @classmethod
    def widened(cls, known: list[weights.Layer], random: np.random.Generator, widths: Widths) -> Learner:
        """Scores as `known` does, since its units do not yet listen to the new ones."""
        learner = cls.untrained(random, widths)
        for layer, rows in zip(learner._layers, known):
            old = np.array(rows) / (1 << weights.PRECISION)
            kept = layer[:, : old.shape[1]]
            kept[:] = 0
            kept[: len(old) - 1], kept[-1] = old[:-1], old[-1]
        learner._average[:] = learner._weights
        return learner

    def averaged(self) -> Learner:
        """A copy that judges by the running average of the weights."""
        return Learner(self.memory[[1, 1, 2, 3]], self.steps, self.widths)

    def chances(self, rows: Floats, playing: Flags, teams: Ints) -> Floats:
        """By scene and colour, the chance that its side wins."""
        return _for_sides(self._forward(rows, playing)[1], teams)

    def _forward(self, rows: Floats, playing: Flags) -> tuple[list[Floats], Floats]:
        values = [rows]
        for layer in self._layers:
            sums = values[-1] @ layer[:-1]
            if layer is self._layers[0]:
                sums *= 1 / UNIT
            sums += layer[-1]
            values.append(sums if layer is self._layers[-1] else np.maximum(sums, 0, out=sums))
        scores = np.full(playing.shape, -np.inf, np.float32)
        scores[playing] = values.pop()[:, 0]
        strengths = np.exp(scores - scores.max(axis=1, keepdims=True))
        return values, strengths / strengths.sum(axis=1, keepdims=True)

    def gradient(self, rows: Floats, playing: Flags, teams: Ints, targets: Floats) -> Floats:
        """Of the mean cross-entropy between the sides' chances and `targets`."""
        values, shares = self._forward(rows, playing)
        errors = shares - targets * shares / (_for_sides(shares, teams) + 1e-30)
        blame = errors[playing][:, None] / len(playing)
        gradient: Floats = np.empty_like(self._weights)
        for inputs, layer, slope in reversed(list(zip(values, self._layers, _layers(gradient, self.widths)))):
            np.matmul(inputs.T, blame, out=slope[:-1])
            slope[-1] = blame.sum(axis=0)
            if inputs is rows:
                slope[:-1] *= 1 / UNIT
            else:
                blame = np.dot(blame, layer[:-1].T) * (inputs > 0)
        return gradient

    def descend(self, gradient: Floats, rate: float) -> None:
        self.steps += 1
        # The tiny terms keep idle weights' moments from sinking into slow subnormal numbers.
        self._momentum += (1 - MOMENTUM) * (gradient - self._momentum + 1e-20)
        self._variance += (1 - SMOOTHING) * (gradient * gradient - self._variance + 1e-20)
        rate *= (1 - SMOOTHING**self.steps) ** 0.5 / (1 - MOMENTUM**self.steps)
        self._weights -= rate * self._momentum / (np.sqrt(self._variance) + EPSILON)
        self._average += (self._weights - self._average) / min(1 + self.steps / 20, AVERAGED_STEPS)

    def export(self) -> bytes:
        """The running average of the weights, which plays better than the latest, as a weights file."""
        whole = np.rint(self._average * (1 << weights.PRECISION)).clip(-32767, 32767)
        return weights.encode(
            [[tuple(row) for row in layer.astype(int).tolist()] for layer in _layers(whole, self.widths)]
        )
