"""A player who keeps playing through faults as the page does, and tells the ledger all that it sees."""

import asyncio
import json
from math import inf
from time import time

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

QUIET_SECONDS = 5
SILENCE_SECONDS = 3
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 0.4, 8
SPARE_SECONDS = 3.2
"""Even a slow player acts with this much on the clock."""
SLOW_TURNS, SLEPT_TURNS = 0.01, 0.001


class Reconnect(Exception):
    pass


class Client:
    KIND = "from queues"
    LOOKS_AGAIN = ("playing",)
    """A match that was last seen in such a state is watched again, if the welcome does not name it."""

    def __init__(self, crowd, luck):
        self.crowd, self.ledger, self.luck = crowd, crowd.ledger, luck
        self.socket = self.id = self.token = None
        self.match = self.code = self.seq = self.seat = self.state = None
        self.greeted = self.queued = self.half_open = False
        self.steers = False
        """Whether it names its table to the proxy when it reconnects."""
        self.rolls_heard = 0
        """On this socket."""
        self.decision = self.planned_turn = self.cut_by = self.asked_rematch = None
        self.act_at = self.asked_at = inf
        self.heard_at = self.failures = 0

    @property
    def status(self):
        return self.state and self.state["status"]

    @property
    def at_rest(self):
        return self.greeted and not self.queued and self.status in (None, "finished")

    @property
    def url(self):
        table = self.steers and (self.code or self.match)
        return f"{self.crowd.url}?table={table}" if table else self.crowd.url

    def drop(self):
        if self.greeted:
            self.socket.transport.abort()

    def go_half_open(self):
        """Nothing passes either way, and the server is never told."""
        if self.greeted and not self.half_open:
            self.half_open = True
            self.socket.transport.pause_reading()
            self.crowd.abandoned.append(self.socket)
            self.ledger.unplugged[self.id].append([time(), inf])

    async def run(self):
        while True:
            try:
                async with asyncio.timeout(SILENCE_SECONDS):
                    self.socket = await connect(
                        self.url, proxy=None, ping_interval=None, compression=None, max_queue=None
                    )
                await self._converse()
            except (OSError, WebSocketException, Reconnect):
                if self.greeted and self.status == "playing" and not self.half_open:
                    self.cut_by = self.cut_by or self.ledger.fault
            finally:
                if self.socket and not self.half_open:
                    self.socket.transport.abort()
                self.socket, self.greeted, self.half_open = None, False, False
            longest = min(LONGEST_RETRY_SECONDS, FIRST_RETRY_SECONDS * 2**self.failures)
            self.failures += 1
            await asyncio.sleep(longest * self.luck.uniform(0.4, 1))

    async def _converse(self):
        self.act_at = self.asked_at = inf
        self.heard_at, self.rolls_heard = time(), 0
        await self._send({"type": "hello", "protocol": 1} | ({"token": self.token} if self.token else {}))
        while True:
            now = time()
            if now >= self.asked_at + SILENCE_SECONDS:
                raise Reconnect
            if now >= self.act_at:
                self.act_at = now + SILENCE_SECONDS
                if message := await self._choose():
                    await self._send(message)
            if now >= self.heard_at + QUIET_SECONDS and self.asked_at == inf:
                await self._send({"type": "ping"})
            quiet = self.heard_at + QUIET_SECONDS if self.asked_at == inf else self.asked_at + SILENCE_SECONDS
            try:
                async with asyncio.timeout(min(self.act_at, quiet) - now):
                    text = await self.socket.recv()
            except TimeoutError:
                continue
            self.heard_at, self.asked_at = time(), inf
            self._take(json.loads(text), text)

    async def _send(self, message):
        self.asked_at = min(self.asked_at, time())
        if not self.half_open:
            await self.socket.send(json.dumps(message))

    def _take(self, message, text):
        match message["type"]:
            case "welcome":
                self._welcomed(message)
            case "snapshot":
                if message["match"] != self.match:
                    if self.status in ("waiting", "playing") and message["state"]["status"] == "finished":
                        # A look at the last match has crossed with a new seat, which is no longer followed.
                        raise Reconnect
                    self.decision = None
                    if message["state"]["status"] == "waiting":
                        self.crowd.codes.append(message["code"])
                self.match, self.seq, self.state = message["match"], message["seq"], message["state"]
                self.seat, self.code = message["seat"], message["code"]
                self.queued, self.planned_turn = False, None
                self.ledger.saw(self, message, text)
                self._plan()
            case "update":
                assert (message["match"], message["seq"]) == (self.match, self.seq + 1), (self.seq, message)
                self.ledger.saw_decision(self, message)
                self.rolls_heard += any(event["type"] == "rolled" for event in message["events"])
                self.seq, self.state = message["seq"], self.state | message["patch"]
                self.ledger.saw(self, message, text)
                self._plan()
            case "queued" | "unqueued":
                self.queued = message["type"] == "queued"
            case "left":
                self._forget_match()
            case "error":
                self._refused(message["code"])

    def _welcomed(self, message):
        self.id, self.token = message["player"]["id"], message["token"]
        self.greeted, self.failures, self.queued = True, 0, bool(message["ticket"])
        for spell in self.ledger.unplugged[self.id]:
            spell[1] = min(spell[1], time())
        if message["match"] is None:
            self.decision, self.act_at = None, 0
            if self.status in self.LOOKS_AGAIN:
                self.state = self.state | {"status": "missed"}

    def _refused(self, code):
        self.ledger.refusals[code] += 1
        if code == "bad_token":
            self.token = None
        if not self.greeted or code == "already_seated":
            raise Reconnect
        if code == "not_found" and self.status == "missed":
            self._forget_match()

    def _forget_match(self):
        self.ledger.endings.pop((self.id, self.match), None)
        self.match = self.code = self.state = self.decision = self.cut_by = None
        self.act_at = 0

    def _plan(self):
        now, turn = time(), self.state["turn"]
        if self.decision and (not turn or turn["id"] != self.decision["turn"]):
            self.decision = None
        if self.cut_by and not self.decision:
            kind, began = self.cut_by
            self.ledger.recoveries[kind].append(now - began)
            self.cut_by = None
        if self.status != "playing":
            patient = self.status == "waiting" or self.asked_rematch == self.match
            self.act_at = now + SILENCE_SECONDS * patient
        elif self.state["seats"][self.seat]["auto"]:
            self.act_at = now
        elif turn["seat"] != self.seat:
            self.act_at = inf
        elif turn["id"] != self.planned_turn:
            self.planned_turn = turn["id"]
            self.act_at = now if self.decision else now + self._thought(turn, now)

    def _thought(self, turn, now):
        draw, usual = self.luck.random(), self.crowd.think_seconds
        spare = (turn["deadline"] or inf) / 1000 - now - SPARE_SECONDS
        if usual and draw < SLEPT_TURNS:
            self.ledger.slept.add((self.match, turn["id"]))
            return min(spare + SPARE_SECONDS + 2, 10)
        return min(spare, 2 if usual and draw < SLOW_TURNS else self.luck.uniform(0, 2 * usual))

    async def _choose(self):
        if self.status == "playing":
            return self._decide()
        if self.status == "missed":
            return {"type": "watch", "match": self.match}
        if self.queued or self.status == "waiting":
            return {"type": "fill", "level": "easy"}
        if not self.crowd.wants_more:
            return None
        if self.match and self.asked_rematch != self.match and self.luck.random() < 0.1:
            self.asked_rematch = self.match
            return {"type": "rematch"}
        self.asked_rematch = self.match
        return self.crowd.next_table(self.luck)

    def _decide(self):
        turn = self.state["turn"]
        if self.state["seats"][self.seat]["auto"]:
            return {"type": "resume"}
        if self.decision is None and turn["action"] == "roll":
            nonce = self.luck.randbytes(8).hex()
            self.ledger.nonces[nonce] = (self.match, turn["id"])
            self.decision = {"type": "roll", "turn": turn["id"], "nonce": nonce}
        elif self.decision is None:
            self.decision = {"type": "move", "turn": turn["id"], "token": self.luck.choice(turn["tokens"])}
        return self.decision
