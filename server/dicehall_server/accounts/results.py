"""A player's history: totals for each game, and the latest results. Pure and immutable."""

from msgspec import Struct

from dicehall_engine import Refusal

MOST_RESULTS = 100
PAGE = 20


class Result(Struct, frozen=True, omit_defaults=True):
    match: str
    game: str
    finished_at: int
    seat: int
    names: tuple[str, ...]
    ranks: tuple[int, ...]
    bots: tuple[int, ...] = ()
    left: bool = False

    @property
    def won(self) -> bool:
        """A seat that auto-play took to the end, after its player left, wins them nothing."""
        return self.ranks[self.seat] == 1 and not self.left


class Totals(Struct, frozen=True):
    played: int = 0
    won: int = 0


class History(Struct, frozen=True):
    totals: dict[str, Totals] = {}
    results: tuple[Result, ...] = ()
    """Newest first."""
    linked: bool = False
    """Whether the profile has an email address, which decides how long this is kept."""

    def with_result(self, result: Result, linked: bool) -> "History":
        """The same history if the result is in it, or is so old that it may have dropped off the end."""
        results = self.results
        too_old = len(results) >= MOST_RESULTS and result.finished_at <= results[-1].finished_at
        if too_old or any(each.match == result.match for each in results):
            return self
        before = self.totals.get(result.game, Totals())
        totals = self.totals | {result.game: Totals(before.played + 1, before.won + result.won)}
        newest = sorted((result, *results), key=lambda each: -each.finished_at)
        return History(totals, tuple(newest[:MOST_RESULTS]), linked)

    def page(self, after: str) -> tuple[tuple[Result, ...], str | None]:
        """The results that follow a match (all, if it is empty), and the `after` of the next page."""
        matches = [each.match for each in self.results]
        if after and after not in matches:
            raise Refusal("bad_message", "The parameter `after` names no match in your history.")
        start = matches.index(after) + 1 if after else 0
        end = start + PAGE
        return self.results[start:end], matches[end - 1] if end < len(matches) else None
