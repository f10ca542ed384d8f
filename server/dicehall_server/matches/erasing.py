"""Takes people's names out of a match. No die depends on a name, so its proof still holds.

A person is any object with an `id` and a `name`: a seat, a host, a line of the evening's score. Records are
edited as JSON, so that whatever a later release has put in them stays.
"""

import re
from collections.abc import Collection, Iterator
from typing import Any

import msgspec

from dicehall_engine.seating import Seating
from dicehall_server.storage.live.store import ID_LENGTH

ERASED_NAME = "Deleted Player"

_ACCOUNT = re.compile(r"[0-9a-f]{16}")

Person = dict[str, Any]


class Names:
    """Who is named in one log."""

    def __init__(self, log: list[bytes]) -> None:
        self._log = log
        self._values = {
            position: msgspec.json.decode(record[ID_LENGTH:])
            for position, record in enumerate(log)
            if b'"name"' in record
        }
        self._people = _by_account(list(self._values.values()))

    @property
    def accounts(self) -> set[str]:
        return set(filter(_ACCOUNT.fullmatch, self._people))

    def erase(self, accounts: Collection[str]) -> tuple[dict[int, bytes], set[str]]:
        """The records that change, by position, and the names that were in them."""
        people = [person for account in accounts for person in self._people.get(account, ())]
        names = {person["name"] for person in people}
        before = {position: msgspec.json.encode(value) for position, value in self._values.items()}
        for person in people:
            person["name"] = ERASED_NAME
        return {
            position: self._log[position][:ID_LENGTH] + after
            for position, value in self._values.items()
            if (after := msgspec.json.encode(value)) != before[position]
        }, names


def without_name(seating: Seating, account: str) -> Seating:
    plain = msgspec.to_builtins(seating)
    for person in _by_account(plain).get(account, ()):
        person["name"] = ERASED_NAME
    return msgspec.convert(plain, Seating)


def _by_account(value: object) -> dict[str, list[Person]]:
    """Someone who shared a player's device was named by that player, and goes with their account."""
    people = [each for each in _people(value) if not each.get("bot") and each["name"] != ERASED_NAME]
    owners = {each["id"]: each["owner"] for each in people if each.get("owner")}
    found: dict[str, list[Person]] = {}
    for person in people:
        found.setdefault(owners.get(person["id"]) or person["id"], []).append(person)
    return found


def _people(value: object) -> Iterator[Person]:
    if isinstance(value, dict):
        if "id" in value and "name" in value:
            yield value
        value = list(value.values())
    if isinstance(value, list | tuple):
        for each in value:
            yield from _people(each)
