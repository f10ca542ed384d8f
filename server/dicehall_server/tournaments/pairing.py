"""Who sits with whom. Pure: the same past and the same luck give the same tables."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

BOT = ""
"""Stands for any bot, so that meeting bots is shared out like meeting a person."""
BOT_WEIGHT = 3
SWEEPS, PARTNERS = 12, 40
"""Bounds on the search: passes over the entrants, and swaps tried for each."""


class Past:
    """What earlier tables of this size gave each entrant."""

    def __init__(self, tables: Iterable[Sequence[str]], size: int) -> None:
        self.met: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.firsts: Counter[str] = Counter()
        self.lateness: Counter[str] = Counter()
        for table in tables:
            self.firsts[table[0]] += 1
            for seat, player in enumerate(table):
                self.lateness[player] += seat
                self.met[player].update(other for other in table if other != player)
                self.met[player][BOT] += size - len(table)


def pair(entrants: Sequence[str], size: int, past: Past, luck: random.Random) -> list[list[str]]:
    """As few tables as hold everyone, as even as can be, each in the order of its seats. Bots sit last.

    The first seats go to those who have had the fewest. Swaps that keep to that then part those who have met.
    """
    count = -(-len(entrants) // size)
    order = sorted(luck.sample(entrants, len(entrants)), key=past.firsts.__getitem__)
    others = luck.sample(order[count:], len(order) - count)
    tables = [[first, *others[number::count]] for number, first in enumerate(order[:count])]
    _mix(tables, size, past, luck)
    return [[first, *sorted(rest, key=lambda each: -past.lateness[each])] for first, *rest in tables]


def _mix(tables: list[list[str]], size: int, past: Past, luck: random.Random) -> None:
    def repeats(player: str, table: list[str], instead_of: str) -> int:
        """Squares make a third meeting worse than two second ones."""
        met = past.met[player]
        with_bots = BOT_WEIGHT * met[BOT] * (size - len(table))
        return with_bots + sum(met[other] ** 2 for other in table if other != instead_of)

    places = [(table, seat) for table in tables for seat in range(len(table))]
    for _ in range(SWEEPS):
        for here, seat in places:
            if not repeats(here[seat], here, here[seat]):
                continue
            for there, other_seat in luck.sample(places, min(PARTNERS, len(places))):
                one, other = here[seat], there[other_seat]
                if (seat == 0) != (other_seat == 0) and past.firsts[one] != past.firsts[other]:
                    continue
                now = repeats(one, here, one) + repeats(other, there, other)
                then = repeats(one, there, other) + repeats(other, here, one)
                # An even swap is taken too, since it may open the way to a better one.
                if here is there or then <= now:
                    here[seat], there[other_seat] = other, one
                    if here is not there and then < now:
                        break
