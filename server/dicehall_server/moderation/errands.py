"""How the command line reaches the live store, which it may not open: it leaves a question in the database,
and whichever server takes it first writes the answer beside it."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from time import monotonic

import msgspec
from msgspec import Struct

from dicehall_engine import Refusal
from dicehall_server.moderation.live_matches import Errand, MatchSummary
from dicehall_server.moderation.tables import errands
from dicehall_server.runtime.clock import HOUR, Clock
from dicehall_server.storage.database.database import Database

RunErrand = Callable[[Errand], Awaitable[list[MatchSummary]]]

SERVE_SECONDS = 1
PATIENCE = 6
TAKEN = ""
FORMAT = 1

_row = errands.c
_WAITING = errands.select().where(_row.answer.is_(None))


class NoServer(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "no_server", "No running server answered, and only a server can reach matches in play."
        )


class Answer(Struct):
    matches: list[MatchSummary] = []
    refusal: tuple[str, str] | None = None


class Errands:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock

    async def send(self, errand: Errand) -> list[MatchSummary]:
        """An errand that no server takes in time is withdrawn, so that none runs it later."""
        id, question = secrets.token_hex(8), msgspec.json.encode((FORMAT, errand)).decode()
        row = {"id": id, "at": self._clock.now(), "question": question}
        await self._database.write(lambda connection: connection.execute(errands.insert(), row))
        try:
            answer = msgspec.json.decode(await self._await_answer(id), type=Answer)
        finally:
            await self._database.write(
                lambda connection: connection.execute(errands.delete().where(_row.id == id))
            )
        if answer.refusal:
            raise Refusal(*answer.refusal)
        return answer.matches

    async def serve(self, run: RunErrand) -> None:
        for row in await self._database.read(lambda connection: connection.execute(_WAITING).all()):
            format, errand = msgspec.json.decode(row.question, type=tuple[int, msgspec.Raw])
            if format == FORMAT and await self._answer(row.id, None, TAKEN):
                try:
                    answer = Answer(await run(msgspec.json.decode(errand, type=Errand)))
                except Refusal as refusal:
                    answer = Answer(refusal=(refusal.code, refusal.message))
                await self._answer(row.id, TAKEN, msgspec.json.encode(answer).decode())

    async def purge(self) -> None:
        """A command that was killed leaves its row behind."""
        old = errands.delete().where(_row.at < self._clock.now() - HOUR)
        await self._database.write(lambda connection: connection.execute(old))

    async def _await_answer(self, id: str) -> str:
        query, began = errands.select().where(_row.id == id), monotonic()
        while True:
            answer: str | None = await self._database.read(lambda db: db.execute(query).one().answer)
            if answer:
                return answer
            if monotonic() - began > PATIENCE * (3 if answer == TAKEN else 1):
                raise NoServer
            await asyncio.sleep(0.1)

    async def _answer(self, id: str, old: str | None, new: str) -> bool:
        change = errands.update().where(_row.id == id, _row.answer == old).values(answer=new)
        return await self._database.write(lambda connection: connection.execute(change).rowcount > 0)
