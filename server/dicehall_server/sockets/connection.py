"""One client's messages: counted, read, and served in the order sent."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from time import monotonic

from dicehall_engine import Refusal
from dicehall_server.matches.decisions import decide
from dicehall_server.matches.follower import Follower
from dicehall_server.matches.state import not_seated
from dicehall_server.matches.viewer import Link
from dicehall_server.runtime import metrics
from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.failures import Unavailable
from dicehall_server.runtime.limits import Address
from dicehall_server.runtime.tasks import Tasks
from dicehall_server.seating.roster import Player
from dicehall_server.seating.sessions import Sessions
from dicehall_server.settings import Settings
from dicehall_server.sockets.handlers import Handlers
from dicehall_server.wire import replies, requests

log = logging.getLogger(__name__)

BURST_SECONDS = 4
REFUND = 0.8
"""A roll or move that is played counts as a fifth of a message, so that programs can play fast."""
LONGEST_INBOX = 1000

_observe_move = metrics.move_latency.observe


@dataclass(frozen=True, slots=True)
class Services:
    settings: Settings
    clock: Clock
    tasks: Tasks
    sessions: Sessions
    handlers: Handlers


class Connection(Follower):
    __slots__ = (
        "_allowance",
        "_busy",
        "_counted_at",
        "_draining",
        "_hello_timer",
        "_inbox",
        "_kept_waiting",
        "_on_lost",
        "_services",
        "player",
    )

    def __init__(
        self, services: Services, link: Link, address: Address, on_lost: Callable[["Connection"], None]
    ) -> None:
        super().__init__(link, address)
        self._services, self._on_lost = services, on_lost
        self.player: Player | None = None
        self._inbox: list[bytes] = []
        self._busy = self._draining = self._kept_waiting = False
        self._allowance: float = services.settings.max_messages * BURST_SECONDS
        self._counted_at = monotonic()
        self._hello_timer: asyncio.TimerHandle | None = asyncio.get_running_loop().call_later(
            services.settings.hello_seconds, self._turn_away
        )

    def received(self, data: bytes) -> None:
        if not self.count():
            rate = self._services.settings.max_messages
            self._refuse(
                Refusal("rate_limited", f"Send at most {rate} messages a second."), requests.ref_of(data)
            )
        elif not self._busy:
            self._serve(data)
        elif len(self._inbox) < LONGEST_INBOX:
            self._inbox.append(data)
        else:
            self.link.close(replies.NOT_ALLOWED, "Too many messages are waiting for an answer.")

    def count(self) -> bool:
        """Charge for one message or control frame. A socket that runs on past its refusals is closed."""
        now, rate = monotonic(), self._services.settings.max_messages
        burst = rate * BURST_SECONDS
        self._allowance = min(self._allowance + (now - self._counted_at) * rate, burst) - 1
        self._counted_at = now
        if self._allowance >= 0:
            return True
        metrics.limited.labels("messages").inc()
        if self.address.exempt:
            self._allowance = 0
        elif self._allowance < -burst:
            self.link.close(replies.NOT_ALLOWED, "Too many messages.")
        return self.address.exempt

    def lost(self) -> None:
        if self.closed:
            return
        self.closed = True
        self._inbox.clear()
        if self._hello_timer:
            self._hello_timer.cancel()
        self._on_lost(self)
        if self.player:
            self._services.sessions.end(self, self.player)

    def _turn_away(self) -> None:
        """A client gives up after NO_HELLO, so that is not for one whose hello we could not answer."""
        if self._busy or self._kept_waiting:
            self.link.close(replies.AT_CAPACITY, "The server could not answer hello in time.")
        else:
            self.link.close(replies.NO_HELLO, "No hello came in time.")

    def _serve(self, data: bytes) -> None:
        try:
            request = requests.read(data, self._services.settings.max_message_depth)
        except Refusal as refusal:
            self._refuse(refusal, requests.ref_of(data))
            return
        if self.player is None and not isinstance(request, requests.Hello):
            self._refuse(Refusal("hello_first", "The first message must be hello."), request.ref)
        elif isinstance(request, (requests.Roll, requests.Move)):
            if self.room is None:
                self._refuse(not_seated(), request.ref)
                return
            self._busy = True
            done = partial(self._decided, request.ref, self._counted_at)
            self.room.submit(partial(decide, self.player_id, request), done)
        elif isinstance(request, requests.Ping):
            self.send(replies.Pong(self._services.clock.now()))
        else:
            self._busy = True
            self._services.tasks.spawn_in_turn(self._handle(request))

    def _decided(self, ref: str | int | None, began: float, result: Refusal | bool) -> None:
        if isinstance(result, Refusal):
            self._refuse(result, ref)
        else:
            self._allowance += REFUND
            _observe_move(monotonic() - began)
        self._next()

    async def _handle(self, request: requests.Request) -> None:
        try:
            await self._dispatch(request)
        except Refusal as refusal:
            self._refuse(refusal, request.ref)
        except Exception:
            log.exception("Could not serve a %s message", type(request).__name__)
            self._refuse(Unavailable(), request.ref)
        self._next()

    async def _dispatch(self, request: requests.Request) -> None:
        if isinstance(request, requests.Hello):
            if self.player:
                raise Refusal("bad_message", "This connection has already said hello.")
            self.player = await self._services.sessions.begin(self, request)
            if self._hello_timer:
                self._hello_timer.cancel()
                self._hello_timer = None
        elif self.player:
            async with self.player.lock:
                if not self.closed:
                    await self._services.handlers[type(request)](self, self.player, request)

    def _next(self) -> None:
        self._busy = False
        if self._inbox and not self._draining:
            self._draining = True
            while self._inbox and not self._busy:
                self._serve(self._inbox.pop(0))
            self._draining = False

    def _refuse(self, refusal: Refusal, ref: str | int | None) -> None:
        self._kept_waiting = isinstance(refusal, Unavailable)
        self.send(replies.Error(refusal.code, refusal.message, ref, refusal.reason))
