"""The file of a network's weights.

After MAGIC come little-endian 16-bit numbers: the format, the count of layers, and for each layer its count
of inputs, its count of outputs, a row of weights for each input and a row of biases.
"""

from __future__ import annotations

import struct
from typing import TYPE_CHECKING

from dicehall_engine.ludo.expert.features import COLOURS, FEATURES

if TYPE_CHECKING:
    Layer = list[tuple[int, ...]]
    """A row for each input, and last the biases."""

MAGIC = b"dicehall-expert\n"
FORMAT = 1
# A weight of 1.0 is stored as 1 << PRECISION.
PRECISION = 11
LARGEST_FILE = 4 << 20
EXPERT, MASTER = "weights.bin", "master.bin"


def shipped(name: str = EXPERT) -> bytes:
    # MicroPython has neither pathlib nor importlib.resources.
    with open(__file__[: __file__.rindex("weights.")] + name, "rb") as file:
        return file.read()


def encode(layers: list[Layer]) -> bytes:
    numbers = [FORMAT, len(layers)]
    for layer in layers:
        numbers += [len(layer) - 1, len(layer[0])] + [weight for row in layer for weight in row]
    return MAGIC + struct.pack(f"<{len(numbers)}h", *numbers)


def decode(data: bytes) -> list[Layer]:
    """The layers, or a ValueError that says what is wrong with the file."""
    if data[: len(MAGIC)] != MAGIC:
        raise ValueError("it is not a file of Expert's weights")
    if len(data) > LARGEST_FILE:
        raise ValueError(f"it is over {LARGEST_FILE >> 20} MiB, too large for Expert's weights")
    version, depth = _numbers(data, len(MAGIC), 2)
    if version != FORMAT:
        raise ValueError(f"it has format {version}, and this release reads format {FORMAT}")
    layers = []
    at = len(MAGIC) + 4
    width = COLOURS * FEATURES
    for _ in range(depth):
        inputs, outputs = _numbers(data, at, 2)
        if inputs != width or outputs < 1:
            raise ValueError("its layers do not fit together")
        layers.append([_numbers(data, at + 4 + 2 * outputs * row, outputs) for row in range(inputs + 1)])
        at += 4 + 2 * outputs * (inputs + 1)
        width = outputs
    if width != 1:
        raise ValueError("its layers do not fit together")
    return layers


def _numbers(data: bytes, at: int, count: int) -> tuple[int, ...]:
    if at + 2 * count > len(data):
        raise ValueError("it is cut short")
    return struct.unpack_from(f"<{count}h", data, at)
