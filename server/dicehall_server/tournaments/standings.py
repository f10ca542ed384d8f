"""What the tables so far add up to. It is worked out afresh each time, so nothing can count twice."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from dicehall_server.tournaments.records import UNLISTED, Entry, EntryState, Pairing, Score, Stored
from dicehall_server.tournaments.terms import Terms

TieBreak = Literal["final", "round_reached", "points", "wins", "opposition", "lot"]

NO_FINAL = 99


class Entrant(Struct):
    """`opposition` is the mean of the points of the people met, and `results` are the points by round.

    `loss` is how many points of the chance to win their moves gave away in a match of Ludo, on average.
    """

    id: str
    name: str
    rank: int
    points: float
    wins: int
    opposition: float
    played: int
    state: EntryState
    results: list[float | None]
    loss: float | None


class _Tally(Struct):
    results: list[float | None]
    opponents: list[str] = []
    losses: list[float] = []
    points: float = 0
    wins: int = 0
    reached: int = 0
    in_final: int = NO_FINAL


def scores(ranks: Sequence[int], left: Sequence[bool], absent: Sequence[bool]) -> list[Score]:
    """A point for each seat behind, and half for each that is level. Those who left come last, with none."""
    stayed = [rank for rank, gone in zip(ranks, left, strict=True) if not gone]
    found = []
    for rank, gone, away in zip(ranks, left, absent, strict=True):
        ahead = len(stayed) if gone else sum(other < rank for other in stayed)
        points = 0 if gone else len(ranks) - ahead - 1 - (stayed.count(rank) - 1) / 2
        found.append(Score(ahead + 1, points, away, gone))
    return found


def tie_breaks(terms: Terms) -> list[TieBreak]:
    first: list[TieBreak] = ["final", "round_reached"] if terms.knockout else ["final"] if terms.final else []
    return [*first, "points", "wins", "opposition", "lot"]


def standings(tournament: Stored, entries: Sequence[Entry], tables: Sequence[Pairing]) -> list[Entrant]:
    """Best first; or in the order of entry, before the first round."""
    listed = [entry for entry in entries if entry.state not in UNLISTED]
    if not tables:
        return [
            Entrant(each.player, each.name or "", rank, 0, 0, 0, 0, each.state, [], None)
            for rank, each in enumerate(listed, 1)
        ]
    tallies = _tallies(tournament, entries, tables)
    order = tie_breaks(tournament.terms)
    rows = []
    for entry in listed:
        tally = tallies[entry.player]
        opposition = _mean([tallies[other].points for other in tally.opponents]) or 0
        measures = {
            "final": tally.in_final,
            "round_reached": (entry.state != "in", -tally.reached),
            "points": -tally.points,
            "wins": -tally.wins,
            "opposition": -opposition,
            "lot": entry.lot,
        }
        played = sum(result is not None for result in tally.results)
        entrant = Entrant(
            entry.player,
            entry.name or "",
            0,
            tally.points,
            tally.wins,
            opposition,
            played,
            entry.state,
            tally.results,
            _mean(tally.losses),
        )
        rows.append(([measures[name] for name in order], entrant))
    rows.sort(key=lambda row: row[0])
    for rank, (_, entrant) in enumerate(rows, 1):
        entrant.rank = rank
    return [entrant for _, entrant in rows]


def best_player(tournament: Stored, ranked: Sequence[Entrant], tables: Sequence[Pairing]) -> Entrant | None:
    """The least loss, among those who made choices in half of the rounds or more."""
    tallies = _tallies(tournament, (), tables)
    rounds = max((table.round for table in tables if table.losses), default=0)
    judged = [each for each in ranked if each.loss is not None and 2 * len(tallies[each.id].losses) >= rounds]
    return min(judged, key=lambda each: each.loss or 0, default=None)


def _tallies(tournament: Stored, entries: Sequence[Entry], tables: Sequence[Pairing]) -> dict[str, _Tally]:
    progress = tournament.progress
    players = {entry.player for entry in entries}.union(*(table.players for table in tables))
    tallies = {player: _Tally([None] * progress.round) for player in players}
    for table in tables:
        for seat, player in enumerate(table.players):
            tally, score = tallies[player], table.scores[seat] if table.scores else None
            tally.reached = table.round
            if progress.final and table.round == progress.round:
                tally.in_final = score.rank if score else 0
            if score:
                tally.results[table.round - 1] = score.points
                tally.points += score.points
                tally.wins += score.rank == 1 and not score.left
                tally.opponents += [other for other in table.players if other != player]
                if table.losses and not score.left and (loss := table.losses[seat]) is not None:
                    tally.losses.append(loss)
    return tallies


def _mean(values: Sequence[float]) -> float | None:
    """Rounded as it is shown, so that no hidden digit decides."""
    return round(sum(values) / len(values), 2) if values else None
