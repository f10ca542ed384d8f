"""Printing what players wrote, so that a terminal shows it and never obeys it."""

import sys
import unicodedata
from datetime import UTC, datetime

import click

from dicehall_server.runtime.clock import SECOND

_JOINERS = "\u200c\u200d"


def visible(line: str) -> str:
    """Spells out whatever a terminal would obey, such as escape sequences and changes of direction."""
    return "".join(
        each.encode("unicode_escape").decode()
        if unicodedata.category(each) in ("Cc", "Cf", "Cs", "Zl", "Zp") and each not in _JOINERS
        else each
        for each in line
    )


def echo(text: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    click.echo(text.encode(encoding, "backslashreplace").decode(encoding))


def moment(at: int) -> str:
    return datetime.fromtimestamp(at / SECOND, UTC).strftime("%Y-%m-%d %H:%M UTC")


def quoted(text: str) -> str:
    """So that a name cannot pass for the words around it."""
    return '"{}"'.format(text.replace("\\", "\\\\").replace('"', '\\"'))
