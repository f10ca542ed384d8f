"""Marks for `Annotated` that only the API's description reads, so they cost a message nothing."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Shape:
    """What a plain dict, or JSON that is already encoded, holds: `Annotated[bytes, Shape(Review)]`."""

    kind: object


@dataclass(frozen=True, slots=True)
class Known:
    """Today's values of a string to which a later release may add."""

    values: tuple[str, ...]
