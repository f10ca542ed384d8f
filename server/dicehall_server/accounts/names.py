"""Players' names: friendly ones for new guests, and checks on chosen ones."""

import secrets
import unicodedata

from dicehall_engine import Refusal

LONGEST = 32

_MOODS = """Amber Bold Brave Breezy Bright Calm Cheery Clever Cosy Daring Dapper Eager Gentle Golden Happy
Jolly Keen Kind Lively Lucky Mellow Merry Mighty Nimble Noble Plucky Quick Quiet Sunny Swift Wise Witty"""
_ANIMALS = """Badger Beaver Bison Crane Dolphin Falcon Finch Fox Gecko Hare Heron Ibex Koala Lark Lemur Llama
Lynx Marmot Moose Newt Otter Owl Panda Penguin Puffin Robin Seal Sparrow Tiger Turtle Walrus Wren"""

# Persian, the Indic scripts and emoji need these two; other invisible characters only serve to deceive.
_JOINERS = "\u200c\u200d"
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"


def friendly_name() -> str:
    return f"{secrets.choice(_MOODS.split())} {secrets.choice(_ANIMALS.split())}"


def clean_name(typed: str) -> str:
    """One line of visible text, in any script; empty if nothing visible is left."""
    spaced = " ".join(unicodedata.normalize("NFC", typed).split())
    kept = "".join(
        each
        for each in spaced
        if each in _JOINERS or (unicodedata.category(each) not in ("Cc", "Cf", "Cs") and each not in _BLANKS)
    )
    name = " ".join(kept.split()).strip(_JOINERS + " ")
    if len(name) > LONGEST:
        raise Refusal("bad_message", f"The field `name` takes at most {LONGEST} characters, not {len(name)}.")
    return (
        name
        if any(unicodedata.category(each)[0] not in "MZ" and each not in _JOINERS for each in name)
        else ""
    )
