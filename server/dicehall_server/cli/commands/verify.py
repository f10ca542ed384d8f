"""`dicehall verify`: check a finished match's dice, moves and result from its record."""

from __future__ import annotations

import http.client
import json
import re
import sys
import urllib.error
import urllib.request
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import click

from dicehall_engine import Refusal
from dicehall_engine.proof import HEX_32_BYTES, Proof, verify

LARGEST_RECORD = 64 * 1024 * 1024
MOST_VALUES = 1_000_000
"""The longest match that a server allows has about half as many. Parsed, each may take 100 bytes."""
TIMEOUT_SECONDS = 20
PAGE_ROUTE = re.compile(r"/?(?:replay|match|watch)/([\w-]+)", re.ASCII)


class Unreadable(click.ClickException):
    """Nothing was checked, which a script must be able to tell from a failed check."""

    exit_code = 2


@click.command("verify", short_help="Check a finished match's dice and moves.")
@click.argument("source", metavar="FILE-or-URL")
@click.option("--commitment", metavar="HEX", help="The commitment that you saw when the match began.")
def command(source: str, commitment: str | None) -> None:
    """Check a finished match: the commitment, every die, every move and the result.

    Give a downloaded record (- reads standard input), a replay link or the match's API address.
    Exits with 0 if all is in order, 1 if the record does not verify, and 2 if it cannot be read.
    """
    if commitment is not None and not HEX_32_BYTES.fullmatch(commitment):
        raise click.BadParameter("a commitment is 64 hex digits.", param_hint="--commitment")
    data = _download(source) if source.lower().startswith(("http://", "https://")) else _read(source)
    try:
        proof = verify(_parse(data, source), commitment)
    except Refusal as refusal:
        click.echo(f"Not verified. {_printable(refusal.message)}")
        raise SystemExit(1) from None
    click.echo(_describe(proof, commitment is not None))


def _read(source: str) -> bytes:
    if source == "-":
        return sys.stdin.buffer.read(LARGEST_RECORD + 1)
    try:
        with Path(source).open("rb") as file:
            return file.read(LARGEST_RECORD + 1)
    except OSError as error:
        raise Unreadable(f"Cannot read {source}: {error.strerror}.") from error


def _record_address(link: str) -> str:
    """A link into the page stands for the record that the same server keeps."""
    route = urlsplit(link).fragment
    if not route:
        return link
    found = PAGE_ROUTE.match(route)
    if not found:
        raise Unreadable(f"{link} is not a link to a match. Use the replay's share link.")
    return urljoin(link, f"api/matches/{found[1]}")


def _download(link: str) -> bytes:
    try:
        with urllib.request.urlopen(_record_address(link), timeout=TIMEOUT_SECONDS) as response:
            return bytes(response.read(LARGEST_RECORD + 1))
    except urllib.error.HTTPError as error:
        with error:
            hint = " The match is unknown there, or has expired." if error.code == 404 else ""
            raise Unreadable(f"{error.url} answered with status {error.code}.{hint}") from error
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise Unreadable(f"Cannot fetch {link}: {getattr(error, 'reason', error)}.") from error


def _parse(data: bytes, source: str) -> object:
    if len(data) > LARGEST_RECORD:
        raise Unreadable(f"{source} is over {LARGEST_RECORD >> 20} MiB, too large for a record.")
    if sum(map(data.count, b",[{")) > MOST_VALUES:
        raise Unreadable(f"{source} holds over {MOST_VALUES:,} values, too many for a record.")
    # Only names lie outside ASCII, and no check reads them, so a legacy code page does no harm.
    text = data.decode(json.detect_encoding(data), "replace").strip("\ufeff\x1a \t\r\n")
    if not text:
        raise Unreadable(f"{source} is empty.")
    try:
        return json.loads(text, parse_float=_number)
    except (ValueError, RecursionError) as error:
        if text.startswith("<"):
            raise Unreadable(f"{source} is a web page, not a record. Use the replay's share link.") from error
        raise Unreadable(f"{source} is not JSON: {error}.") from error


def _number(text: str) -> float:
    """Some tools write 6 as 6.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _printable(message: str) -> str:
    """A message quotes the record, which must not be able to steer the terminal."""
    return "".join(letter if letter.isascii() and letter.isprintable() else "?" for letter in message)


def _describe(proof: Proof, commitment_seen: bool) -> str:
    result = f"ranks by seat {list(proof.ranks)}" if proof.ranks else "closed before anyone won"
    advice = "is the one that you saw" if commitment_seen else "should be the one that you saw at the start"
    return "\n".join(
        [
            f"Verified: this match of {proof.game} is in order.",
            f"Commitment  {proof.commitment}",
            f"            matches the seed, and {advice}",
            f"Dice        all {proof.rolls} rolls follow from the seed; {proof.rolls_with_nonce} had a nonce",
            f"Moves       all legal; {proof.choices} were choices",
            f"Result      {result}",
        ]
    )
