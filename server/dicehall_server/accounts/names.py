"""Players' names: friendly ones for new guests, and checks on chosen ones."""

import random

from dicehall_engine import Refusal
from dicehall_server import cleaning

_MOODS = """Amber Bold Brave Breezy Bright Calm Cheery Clever Cosy Daring Dapper Eager Gentle Golden Happy
Jolly Keen Kind Lively Lucky Mellow Merry Mighty Nimble Noble Plucky Quick Quiet Sunny Swift Wise Witty"""
_ANIMALS = """Badger Beaver Bison Crane Dolphin Falcon Finch Fox Gecko Hare Heron Ibex Koala Lark Lemur Llama
Lynx Marmot Moose Newt Otter Owl Panda Penguin Puffin Robin Seal Sparrow Tiger Turtle Walrus Wren"""


def friendly_name(seed: str | None = None) -> str:
    """The same `seed` gives the same name."""
    luck = random.Random(seed)
    return f"{luck.choice(_MOODS.split())} {luck.choice(_ANIMALS.split())}"


def clean_name(typed: str) -> str:
    """Empty if nothing visible was typed."""
    try:
        return cleaning.name(typed)
    except ValueError as error:
        raise Refusal("bad_message", f"The field `name` {error}.") from None
