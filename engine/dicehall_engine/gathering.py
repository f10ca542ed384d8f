"""What a private room carries from round to round: its name, who may come in, and the evening's score."""

from __future__ import annotations

from dataclasses import dataclass, replace

EVENING_BREAK = 8 * 3_600_000
"""Milliseconds between one round's end and the next one's start, after which it is another evening."""
MOST_REMEMBERED = 100
MOST_TALLIES = 24


@dataclass(frozen=True, slots=True)
class Person:
    id: str
    name: str


@dataclass(frozen=True, slots=True)
class Tally:
    id: str
    name: str
    bot: bool
    wins: int
    played: int
    owner: str | None = None
    """As a seat's: the player whose device this person shared, and with whose account their name goes."""


@dataclass(frozen=True, slots=True)
class Gathering:
    name: str = ""
    lobby: bool = False
    """Play waits for the host, even when every seat is taken."""
    locked: bool = False
    regulars: tuple[str, ...] = ()
    """Those who have sat here, whom a lock does not keep out."""
    removed: tuple[str, ...] = ()
    owner: Person | None = None
    """Who made the room, or was handed it. They host each new evening."""
    presiding: Person | None = None
    """The host, while they have no seat."""
    score: tuple[Tally, ...] = ()
    scored_at: int = 0

    def welcoming(self, player: str) -> Gathering:
        """Regulars stay in the order of their first coming, until the room must think of whom to forget."""
        if player in self.regulars and len(self.regulars) < MOST_REMEMBERED // 2:
            return self
        return replace(self, regulars=_with_latest(self.regulars, player))

    def came_before(self, one: str, other: str) -> bool:
        return [each for each in self.regulars if each in (one, other)] == [one, other]

    def barring(self, player: str) -> Gathering:
        """A host who only stands in cannot shut the owner out."""
        if self.owner and self.owner.id == player:
            return self
        regulars = tuple([each for each in self.regulars if each != player])
        return replace(self, regulars=regulars, removed=_with_latest(self.removed, player))

    def at(self, now: int) -> Gathering:
        return replace(self, score=()) if self.score and now - self.scored_at > EVENING_BREAK else self

    def scoring(self, gains: list[Tally], now: int) -> Gathering:
        """Those who played last come first, so a score that is cut short loses only people who have gone."""
        before = {tally.id: tally for tally in self.score}
        score = []
        for gain in gains:
            old = before.pop(gain.id, None)
            score.append(
                replace(gain, wins=old.wins + gain.wins, played=old.played + gain.played) if old else gain
            )
        score += [tally for tally in self.score if tally.id in before]
        return replace(self, score=tuple(score[:MOST_TALLIES]), scored_at=now)


def _with_latest(players: tuple[str, ...], player: str) -> tuple[str, ...]:
    return tuple([each for each in players if each != player] + [player])[-MOST_REMEMBERED:]
