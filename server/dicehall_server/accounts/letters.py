"""What the mails say. Nothing that a player typed goes into one, so they cannot carry spam."""

import tomllib
from importlib.resources import files
from typing import Literal

from msgspec import Struct

Kind = Literal["confirm", "taken", "recover", "replaced"]

_TEXTS = tomllib.loads((files(__package__) / "letters.toml").read_text(encoding="utf-8"))


class Letter(Struct, frozen=True):
    subject: str
    body: str


def write_letter(kind: Kind, language: str, link: str, code: str, minutes: int) -> Letter:
    """In English if there is no text in the language."""
    text = _TEXTS.get(language, _TEXTS["en"])[kind]
    return Letter(text["subject"], text["body"].format(link=link, code=code, minutes=minutes))
