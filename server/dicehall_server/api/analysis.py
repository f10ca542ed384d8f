"""Routes whose answers take long to work out: a review, and a game's usual length."""

from typing import Annotated

import msgspec
from starlette.responses import Response

from dicehall_engine import Refusal, game_named
from dicehall_server.api.http import json_in_pieces
from dicehall_server.api.routing import route
from dicehall_server.api.shapes import Length, Review
from dicehall_server.matches.analysis import review_json
from dicehall_server.matches.downloads import Downloads
from dicehall_server.matches.lengths import Lengths
from dicehall_server.matches.rooms import Rooms
from dicehall_server.runtime.analyst import Analyst
from dicehall_server.runtime.limits import Address
from dicehall_server.runtime.recent import Recent
from dicehall_server.wire.marks import Shape
from dicehall_server.wire.requests import Number, Word

QUICK_RECORD_BYTES = 262_144
"""A record of up to this size, as most matches have, is reviewed in a fraction of a second."""


class LengthQuestion(msgspec.Struct):
    game: Word
    players: Number
    options: dict[str, object] = {}


class AnalysisRoutes:
    def __init__(self, rooms: Rooms, downloads: Downloads, analyst: Analyst, recent: Recent) -> None:
        self._rooms, self._downloads, self._analyst, self._recent = rooms, downloads, analyst, recent
        self._lengths = Lengths(analyst.quick, recent)

    @route("GET", "/api/matches/{match}/review")
    async def review(self, match: str, address: Address) -> Annotated[Response, Shape(Review)]:
        """Only once the match is over, so that nobody seated gets hints."""
        room = await self._rooms.find(match)
        if not room.state.over:
            raise Refusal("not_finished", "A match can be reviewed once it has finished.")

        async def work() -> bytes:
            record = await self._downloads.record(room)
            lane = self._analyst.quick if sum(map(len, record)) <= QUICK_RECORD_BYTES else self._analyst.long
            return await lane.run(address, review_json, record)

        return json_in_pieces(await self._recent.big_answer(("review", room.id, room.state.chain), 600, work))

    @route("POST", "/api/length")
    async def length(self, body: LengthQuestion, address: Address) -> Annotated[bytes, Shape(Length)]:
        options = game_named(body.game).settle(body.players, body.options, True)
        return await self._lengths.json(body.game, body.players, options, address)
