"""Reading a match's record: its decisions are played again, and all that it says must follow from them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from dicehall_engine.deciders import Deciders
from dicehall_engine.events import started, timed_out
from dicehall_engine.facts import PLAYER
from dicehall_engine.game import Refusal
from dicehall_engine.games import GAMES, game_named
from dicehall_engine.last_lap import can_stop, in_last_lap
from dicehall_engine.options import quote
from dicehall_engine.plugins import events_of, make_choice

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from dicehall_engine.game import Event, Game, Json, Position

FORMAT = 1
DEEPEST = 3
CHOICES = ("moved", "chose")


def bad_record(message: str) -> Refusal:
    return Refusal("bad_record", message)


class Decision:
    """A roll, or the choice of `token`, with its events and the position that it leads to."""

    def __init__(self, seat: int, die: int, token: int | None, events: list[Event], after: Position) -> None:
        self.seat = seat
        self.die = die
        self.token = token
        self.events = events
        self.after = after
        self.by = PLAYER
        """Who made it: `player`, `bot`, `timeout` or `auto`."""


class Record:
    """The parsed answer of `GET /api/matches/{id}`. Whatever is wrong with it raises `bad_record`."""

    def __init__(self, record: Any) -> None:
        if not isinstance(record, dict):
            raise bad_record(f"A record is a JSON object, not {quote(record)}.")
        if not same(record.get("format", FORMAT), FORMAT):
            raise bad_record(f"The record has format {quote(record['format'])}; this release reads {FORMAT}.")
        state, events = record.get("state"), record.get("events")
        if not isinstance(state, dict) or not isinstance(events, (list, tuple)):
            raise bad_record('This is no record of a match: it needs a "state" object and an "events" list.')
        self.state: Json = state
        self.events: list[Event] = list(events)
        players, number = self.state.get("players", 0), self.state.get("round", 1)
        if type(number) is not int or number < 1:
            raise bad_record(f"The round is {quote(number)}, not a whole number from 1 up.")
        try:
            self.game: Game = game_named(self.state.get("game", ""))
            self.options = self.game.settle(players, self.state.get("options", {}), True)
        except Refusal as refusal:
            raise bad_record(f"The record's rules cannot be played. {refusal.message}") from None
        self.players: int = players
        self.opening = self.game.start(players, self.options, (number - 1) % players)
        self.read = 0
        """How many events `decisions` has been through."""
        self._passed_over: int | None = None

    def decisions(self, check_roll: Callable[[Event], str | None] | None = None) -> Iterator[Decision]:
        """Each decision in turn. `check_roll` may find fault with a `rolled` event, before it is played."""
        position, die, self.read = self.opening, 0, 0
        lead: list[Event] = []
        last_lap = False
        deciders = Deciders(self.state.get("seats"), self.events)
        # Only a decision can cause these. Any other kind between decisions is passed over.
        consequences = {kind.__name__ for game in GAMES.values() for kind in events_of(game)} | {"time_up"}
        while self.read < len(self.events):
            event = self._event()
            kind = event["type"]
            if kind == "started":
                self._expect(started(self.opening.seat, self.opening.places))
            elif kind == "last_lap":
                if last_lap or position.ranks is not None or not can_stop(position):
                    raise self._fault("time cannot be called here")
                last_lap = True
                self.read += 1
            elif kind == "timed_out":
                lead = [self._expect(timed_out(position.seat))]
            elif kind == "rolled" or kind in CHOICES:
                self._check_turn(position, event)
                by = deciders.of(event, bool(lead))
                if not isinstance(by, str):
                    raise self._fault(f'"by" says who decided, and cannot be {quote(by)}')
                if kind == "rolled":
                    decision = self._roll(position, event, check_roll)
                else:
                    decision = self._move(position, event, die)
                if last_lap:
                    decision.after, ending = in_last_lap(self.opening.seat, position, decision.after)
                    decision.events += [self._expect(each) for each in ending]
                if "by" in event:
                    decision.events[0]["by"] = by
                decision.events, decision.by = lead + decision.events, by
                position, die, lead = decision.after, decision.die, []
                yield decision
            elif kind in consequences:
                raise self._fault(f"nothing before it leads to {show(event)}")
            else:
                deciders.hear(event)
                self._passed_over = self.read
                self.read += 1

    def _check_turn(self, position: Position, event: Event) -> None:
        if position.ranks is not None:
            raise self._fault("play goes on after the match is over")
        due = "move" if position.movable else "roll"
        if (event["type"] in CHOICES) != bool(position.movable):
            raise self._fault(f"seat {position.seat} has to {due}, but the record has {show(event)}")
        if not same(event.get("seat"), position.seat):
            raise self._fault(f"it is seat {position.seat}'s turn to {due}, not {quote(event.get('seat'))}'s")

    def _roll(
        self, position: Position, event: Event, check: Callable[[Event], str | None] | None
    ) -> Decision:
        die = event.get("die")
        if type(die) is not int or not 1 <= die <= 6:
            raise self._fault(f"a die shows 1 to 6, not {quote(die)}")
        fault = check and check(event)
        if fault:
            raise self._fault(fault)
        self.read += 1
        after, events = position.roll(die)
        return Decision(position.seat, die, None, [event] + [self._expect(each) for each in events], after)

    def _move(self, position: Position, event: Event, die: int) -> Decision:
        token = event.get("token")
        if type(token) is not int or token not in position.movable:
            legal = show(position.movable)
            raise self._fault(f"an illegal move: a {die} can move tokens {legal}, not token {quote(token)}")
        after, events = make_choice(position, token)
        return Decision(position.seat, die, token, [self._expect(each) for each in events], after)

    def _event(self) -> Event:
        event = self.events[self.read]
        if not isinstance(event, dict) or not isinstance(event.get("type"), str):
            raise self._fault(f"an event is an object with a type, not {show(event)}")
        return event

    def _expect(self, due: Event) -> Event:
        if self.read == len(self.events):
            raise bad_record(f"The events stop short: the rules go on with {show(due)}.")
        event = self._event()
        if event["type"] != due["type"]:
            raise self._fault(f"the rules lead to {show(due)}, but the record has {show(event)}")
        for name in sorted(due, key=lambda name: (name == "path", name)):
            if not same(event.get(name), due[name]):
                found = f"{quote(due['type'])} has {quote(name)}: {show(event.get(name))}"
                raise self._fault(f"{found}, but the rules give {show(due[name])}")
        self.read += 1
        return due

    def _fault(self, what: str) -> Refusal:
        if self._passed_over == self.read - 1:
            what += f" (the event before, {quote(self.events[self.read - 1]['type'])}, is no part of play)"
        return bad_record(f"At events[{self.read}], {what}.")


def same(found: Any, due: Any) -> bool:
    """Equality as JSON has it: a tuple is a list, and true is not 1."""
    if not isinstance(due, (list, tuple)):
        return bool(found == due) and isinstance(found, bool) == isinstance(due, bool)
    if not isinstance(found, (list, tuple)) or len(found) != len(due):
        return False
    return all(same(one, other) for one, other in zip(found, due))


def show(value: Any, depth: int = DEEPEST) -> str:
    """Enough of a value for a message, however large it is."""
    if depth and isinstance(value, (list, tuple)):
        parts = [show(each, depth - 1) for each in value[:8]]
        return "[" + ", ".join(parts + ["..."] * (len(value) > 8)) + "]"
    if depth and isinstance(value, dict):
        names = sorted(value, key=lambda name: (name != "type", name))[:8]
        return "{" + ", ".join([f"{quote(name)}: {show(value[name], depth - 1)}" for name in names]) + "}"
    return quote(value)
