"""Two friends who keep playing each other, in lasting rooms or a turn a day."""

from dataclasses import dataclass
from time import time

from tests.faults.client import Client
from tests.faults.web import insist

TABLES = [
    {"game": "snakes", "players": 2, "options": {"overshoot": "win"}},
    {"game": "ludo", "players": 2, "options": {"tokens": 2, "start_out": True}},
]
ROUNDS_IN_A_ROOM = 8
LOOK_SECONDS = 0.1
LOBBY_SECONDS = 5
DAY = 86_400


@dataclass
class Invite:
    """The code that the host has last passed to the guest."""

    code: str | None = None


class Friend(Client):
    """The host has seat 0, and the guest seat 1."""

    def __init__(self, crowd, luck, invite, own_seat):
        super().__init__(crowd, luck)
        self.invite, self.own_seat = invite, own_seat
        self.came_at = 0

    def _take(self, message, text):
        if message["type"] == "snapshot" and message["match"] != self.match:
            self.came_at = time()
            if self.own_seat == 0:
                self.invite.code = message["code"]
        super()._take(message, text)

    def _plan(self):
        super()._plan()
        if self.status != "playing":
            self.act_at = time()

    async def _choose(self):
        if self.status in ("playing", "missed"):
            return await super()._choose()
        message = self._in_lobby() if self.status == "waiting" else await self._between_matches()
        if message is None:
            self.act_at = time() + LOOK_SECONDS
        return message

    def _in_lobby(self):
        everyone = all(seat and not seat["bot"] for seat in self.state["seats"])
        given_up = not self.crowd.wants_more or time() > self.came_at + LOBBY_SECONDS
        return {"type": "fill", "level": "easy"} if everyone or given_up else None

    def _new_table(self):
        return {"type": "create"} | self.luck.choice(TABLES)


class Regular(Friend):
    """Plays rematch after rematch in one room. If late for one, takes the seat back from the bot."""

    KIND = "in rooms"
    LOOKS_AGAIN = ("playing", "finished")

    async def _between_matches(self):
        if not self.crowd.wants_more:
            return None
        take_seat = {"type": "take_seat", "code": self.invite.code, "seat": self.own_seat}
        if self.invite.code != self.code:
            return take_seat
        if self.state is None or self.state["round"] >= ROUNDS_IN_A_ROOM:
            return self._new_table() if self.own_seat == 0 else None
        if self.state["next_match"]:
            return take_seat
        return None if self.seat in self.state["rematch"] else {"type": "rematch"}


class Correspondent(Friend):
    """Plays turn-a-day matches, though without the wait. Finds them in the list, as the home page does."""

    KIND = "in turn-a-day matches"
    LOOKS_AGAIN = ("playing", "waiting")

    def __init__(self, crowd, luck, invite, own_seat, web):
        super().__init__(crowd, luck, invite, own_seat)
        self._web, self._tried = web, None
        self._may_hold = False
        """Whether the list may have a match: the answer to a `create` or a `join` can be lost."""

    @property
    def at_rest(self):
        return super().at_rest and not self._may_hold

    def _refused(self, code):
        super()._refused(code)
        if code == "room_full":
            self._tried = self.invite.code

    async def _between_matches(self):
        if self._may_hold:
            answer = await insist(self._web, self, "GET", "/api/me/matches")
            if held := answer.json()["matches"]:
                return {"type": "watch", "match": held[0]["match"]}
            self._may_hold = False
        invited = self.invite.code not in (self.code, self._tried, None)
        if not self.crowd.wants_more or not (self.own_seat == 0 or invited):
            return None
        self._may_hold = True
        if self.own_seat == 0:
            return self._new_table() | {"turn_seconds": DAY}
        return {"type": "join", "code": self.invite.code}
