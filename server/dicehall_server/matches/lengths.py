"""A game's usual length, which for a custom board takes too long to work out here."""

from typing import Any

import msgspec

from dicehall_server.matches.analysis import length_json
from dicehall_server.runtime.analyst import Lane
from dicehall_server.runtime.limits import Address
from dicehall_server.runtime.recent import Recent


class Lengths:
    """`options` are settled."""

    def __init__(self, lane: Lane, recent: Recent) -> None:
        self._lane, self._recent = lane, recent

    async def json(self, game: str, players: int, options: dict[str, Any], address: Address) -> bytes:
        table = game, players, options
        question = ("length", msgspec.json.encode(table))
        return await self._recent.answer(question, 3600, lambda: self._lane.run(address, length_json, *table))

    async def rolls(self, game: str, players: int, options: dict[str, Any], address: Address) -> float:
        return float(msgspec.json.decode(await self.json(game, players, options, address))["rolls"])
