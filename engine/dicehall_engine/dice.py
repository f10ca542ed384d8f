"""Dice that anyone can check once the seed is out (docs/fair-dice.md). Not loaded in the browser."""

from __future__ import annotations

import hmac
from hashlib import sha256


def commitment(seed: bytes) -> bytes:
    """What is shown before play, and where the chain starts."""
    return sha256(seed).digest()


def advance(chain: bytes, nonce: str) -> bytes:
    """The chain for the next roll."""
    return sha256(chain + nonce.encode("ascii")).digest()


def die(seed: bytes, chain: bytes) -> int:
    return 1 + int.from_bytes(hmac.digest(seed, chain, "sha256"), "big") % 6
