"""Decides which names strangers are not shown. It keeps nothing, so it needs no database."""

import json
import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from dicehall_server.accounts.names import friendly_name
from dicehall_server.moderation.spelling import Mark, bare, letters, marks
from dicehall_server.runtime.failures import CannotOpen
from dicehall_server.settings import Settings

Fault = Literal["obscene", "staff", "denied"]

LANGUAGES = ("english", "spanish", "hindi", "arabic")
LONGEST_READ = 96
"""Characters. One ligature can unfold into a sentence."""

_STRETCHED = re.compile(r"(.)\1{2,}", re.IGNORECASE)
_BARRIER = "\N{LATIN SMALL LETTER THORN}"
"""Stands for an allowed word: a letter that no listed word has, so that none is read across it."""


class Vocabulary:
    def __init__(self, words: Iterable[str]) -> None:
        self._words = {letters(word) for word in words} - {""}
        self._beginnings = {word[:end] for word in self._words for end in range(1, len(word) + 1)}

    def ends(self, name: list[Mark], start: int) -> Iterator[int]:
        """Where each word that can be read from `start` ends."""
        read = {""}
        for end, mark in enumerate(name[start:], start + 1):
            longer = {each + letter for each in read for letter in mark.readings} & self._beginnings
            if longer & self._words:
                yield end
            read = longer if mark.letter or end == start + 1 else longer | read
            if not read:
                return


class NameFilter:
    def __init__(self, denied: Iterable[str] = (), allowed: Iterable[str] = ()) -> None:
        text = Path(__file__).with_name("words.toml").read_text(encoding="utf-8")
        own = {kind: words.split() for kind, words in tomllib.loads(text).items()}
        denied = list(denied)
        self._stems, self._padding = Vocabulary(own["stems"]), Vocabulary(own["padding"])
        self._listed: dict[Fault, Vocabulary] = {
            "denied": Vocabulary(denied),
            "staff": Vocabulary([*own["staff"], "dicehall"]),
            "obscene": Vocabulary([*own["obscene"], *_published_words()]),
        }
        ordinary = set(own["ordinary"]) - set(map(letters, denied))
        phrases = sorted({bare(each) for each in (*ordinary, *allowed)}, key=len, reverse=True)
        self._allowed = re.compile(rf"(?<![^\W\d])(?:{'|'.join(map(re.escape, phrases))})(?![^\W\d])", re.I)
        self.fault = lru_cache(maxsize=20_000)(self._fault)

    def shown(self, player: str, name: str) -> str:
        """The name that strangers see. A player's stand-in is always the same."""
        return friendly_name(player) if self.fault(name) else name

    def _fault(self, name: str) -> Fault | None:
        plain = self._allowed.sub(_BARRIER, bare(name))[:LONGEST_READ]
        for spelling in dict.fromkeys((plain, _STRETCHED.sub(r"\1", plain), _STRETCHED.sub(r"\1\1", plain))):
            read = marks(spelling)
            for fault, words in self._listed.items():
                if self._holds_word(read, words):
                    return fault
            if self._holds_stem(read):
                return "obscene"
        return None

    def _holds_word(self, name: list[Mark], words: Vocabulary) -> bool:
        """A listed word counts if it fills whole words of the name, alone or with padding."""
        starts = {place for place, mark in enumerate(name) if mark.begins_word}
        stops = starts | {len(name)}
        for place in range(len(name)):
            if place in starts:
                starts.update(self._padding.ends(name, place))
        for place in reversed(range(len(name))):
            if not stops.isdisjoint(self._padding.ends(name, place)):
                stops.add(place)
        return any(
            end in stops and any(mark.letter for mark in name[start:end])
            for start in starts
            for end in words.ends(name, start)
        )

    def _holds_stem(self, name: list[Mark]) -> bool:
        """A stem that begins inside a word must end in it, or "Rabi Tchaikovsky" would hold one."""
        return any(
            name[start].begins_word or not any(each.readings == " " for each in name[start:end])
            for start in range(len(name))
            for end in self._stems.ends(name, start)
        )


def name_filter(settings: Settings) -> NameFilter:
    """Raises CannotOpen."""
    return NameFilter(
        _read_list(settings.deny_names, "--deny-names"), _read_list(settings.allow_names, "--allow-names")
    )


def _read_list(path: str, flag: str) -> list[str]:
    """An operator's list: a word or phrase on each line, and comments after #."""
    try:
        lines = Path(path).expanduser().read_text(encoding="utf-8-sig").splitlines() if path else []
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or "it is not UTF-8 text"
        raise CannotOpen(f"Cannot read {path}, the file of {flag}: {cause}.") from None
    return [word for line in lines if (word := line.partition("#")[0].strip())]


def _published_words() -> Iterator[str]:
    """The lists of glin-profanity, read as data: importing the package takes a fifth of a second."""
    package = find_spec("glin_profanity")
    assert package and package.origin
    for language in LANGUAGES:
        file = Path(package.origin).parent / "data" / "dictionaries" / f"{language}.json"
        for word in json.loads(file.read_bytes())["words"]:
            # Two Latin letters are someone's initials, and the Arabic list's Latin words include "Sharma".
            if not word.isascii() or (language != "arabic" and len(letters(word)) > 2 and _spelt_out(word)):
                yield word


def _spelt_out(word: str) -> bool:
    """The lists also have "$hit" and the like, which would be read here as "hit"."""
    return re.fullmatch(r"[\w -]+", word) is not None
