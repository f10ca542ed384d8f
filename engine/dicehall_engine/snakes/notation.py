"""Reading a board's jumps as people publish them. Not loaded in the browser."""

from __future__ import annotations

import re
import unicodedata

from dicehall_engine.options import bad_options, quote

LONGEST_TEXT = 20_000

_COMMENT = re.compile(r"(?:#+ |//|```).*")
_STARTS, _ENDS = r"from|start|source", r"to|end|destination"
_ENDS_FIRST = re.compile(rf"\b(?:{_ENDS})\W+(?:{_STARTS})\b|\b(?:{_ENDS})\W+\d+\W+(?:{_STARTS})\b")
_FIRST_COLUMN = re.compile(rf"\b(?:{_STARTS}|{_ENDS})\b")
_HEADING = re.compile(r"\A[^\d\[({]*\n")
_QUOTES = re.compile("[\"'‘’“”]")
_LABEL = re.compile(rf"\b(?:(?:ladder|snake|chute|jump)s?|board|and|{_STARTS}|{_ENDS})\b[ \t]*[:=]?")
_NUMBER = r"(?<![\w.])(\d{1,9})(?:\.0+)?(?![\w.])"
_BETWEEN = r"\s,;|()\[\]{}"
# One board keeps to one of these. Mixing them would let a missing number shift every pair after it.
_PAIRS = [
    re.compile(pattern)
    for pattern in (
        rf"{_NUMBER}\s*(?:[-=]+>|[-‐‑–—−→>:=])\s*{_NUMBER}",
        rf"[\[({{]\s*{_NUMBER}[\s,]+{_NUMBER}[\s,]*[\])}}]",
        *(
            rf"(?<!\d{joint}){_NUMBER} ?{joint} ?{_NUMBER}(?! ?{joint} ?\d)"
            for joint in (" ", ",", ";", r"\|")
        ),
    )
]


def read_jumps(text: str) -> list[list[int]]:
    """The pairs in `4-14, 16-6`, `{4: 14, 16: 6}`, `[[4, 14], [16, 6]]` or lines of two numbers."""
    if len(text) > LONGEST_TEXT:
        raise bad_options(f"A board takes at most {LONGEST_TEXT:,} characters.")
    text = _bare(text)
    strays = [re.findall(f"[^{_BETWEEN}]+", pair.sub(" ", text)) for pair in _PAIRS]
    fewest = min(strays, key=lambda found: len("".join(found)))
    if fewest:
        raise bad_options(f"{quote(fewest[0])} is not FROM-TO, such as 4-14, [4, 14] or 4 14 on a line.")
    return [[int(start), int(end)] for start, end in _PAIRS[strays.index(fewest)].findall(text)]


def _bare(text: str) -> str:
    """Without headings, comments, labels, quotes or invisible marks."""
    visible = [letter for letter in text if unicodedata.category(letter) != "Cf" and letter != "\x1a"]
    text = "\n".join(unicodedata.normalize("NFKC", "".join(visible)).lower().splitlines())
    text = _COMMENT.sub("", text)
    first = _FIRST_COLUMN.search(text)
    if first and _ENDS_FIRST.match(text, first.start()):
        raise bad_options("Each jump has its end before its start. Put FROM first, then TO.")
    if re.search(r"\d", text):
        text = _LABEL.sub(" ", _QUOTES.sub("", _HEADING.sub("", text)))
    return re.sub(r"[^\S\n]+", " ", text)
