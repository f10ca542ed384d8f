"""The ways in which a name can be read: past spacing, digits, accents and letters of other alphabets."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

_SIGNS = {
    **dict(zip("0345789@$€¢", "oeastbgasec", strict=True)),
    **dict.fromkeys("1!|", "il"),
}
# Cyrillic, Greek and Armenian letters, in lower case, by what either of their cases looks like.
_LOOK_ALIKES = {
    "a": "аαд",
    "b": "вьβб",
    "c": "сϲς",
    "d": "ԁ",
    "e": "еєεз",
    "f": "ғϝ",
    "h": "нһη",
    "i": "іιӏl",
    "j": "ј",
    "k": "кκ",
    "l": "іιӏ",
    "m": "мμ",
    "n": "пиηνո",
    "o": "оοσօ",
    "p": "рρ",
    "r": "яг",
    "s": "ѕ",
    "t": "тτ",
    "u": "цυμսиv",
    "v": "νѵ",
    "w": "шωԝ",
    "x": "хχ",
    "y": "уυγ",
}
_DRESSED_LATIN = re.compile(r"(?:LATIN|INDICATOR) .*LETTER (?:SMALL CAPITAL |DOTLESS )?([A-Z])(?: WITH .*)?$")
_UNSPOKEN = re.compile("[\u0300-\u036f\u064b-\u065f\u0640\u093c\u200c\u200d\ufe00-\ufe0f]")


@dataclass(frozen=True, slots=True)
class Mark:
    """One character of a name."""

    readings: str
    """The letters that it may stand for."""
    letter: bool
    """If it is not one, it may also stand for nothing."""
    begins_word: bool


def bare(text: str) -> str:
    """Without accents, and with bold, circled and other dressed letters made plain. Case is kept."""
    return "".join(map(_undressed, _UNSPOKEN.sub("", unicodedata.normalize("NFKD", text))))


@lru_cache(maxsize=4096)
def letters(word: str) -> str:
    """A word or phrase of a list, as `marks` would read it."""
    return "".join(each for each in bare(word).lower() if _is_letter(each) or each.isdigit())


def marks(name: str) -> list[Mark]:
    """Of a `bare` name. A word begins where letters, digits and signs meet, and at a capital."""
    found = []
    for before, each, after in zip(f" {name}", name, f"{name[1:]} ", strict=False):
        capital = each.isupper() and (before.islower() or (before.isupper() and after.islower()))
        goes_on = (_is_letter(before) and _is_letter(each)) or (before.isdigit() and each.isdigit())
        readings = "aeiou" if each == "*" and before.isalpha() else _readings(each)
        found.append(Mark(readings, _is_letter(each), capital or not goes_on))
    return found


def _is_letter(character: str) -> bool:
    return unicodedata.category(character)[0] in "LM" or character == "🖕"


@lru_cache(maxsize=4096)
def _undressed(character: str) -> str:
    dressed = None if character.isascii() else _DRESSED_LATIN.search(unicodedata.name(character, ""))
    return dressed[1].lower() if dressed else character


@lru_cache(maxsize=4096)
def _readings(character: str) -> str:
    lower = character.lower()[0]
    alike = "".join(latin for latin, others in _LOOK_ALIKES.items() if lower in others)
    return lower + alike + _SIGNS.get(character, "") + ("l" if character == "I" else "")
