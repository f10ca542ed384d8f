"""Holds the database against the logs: every finished match is there whole, counted once and rated once."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import psycopg

from dicehall_server.matches.packing import unpack_log
from dicehall_server.storage.live.sqlite import export
from tests.faults.checker import replay_steps


@dataclass
class Archived:
    logs: dict
    seats: dict
    """For each match, the player and rank at each seat."""
    played: Counter
    won: Counter
    rated: Counter
    """Matches played, by player and by whether the ranking is a weekly one."""
    ranked: Counter
    """By board and rating: the players who have it, less those that the bands count."""
    room_played: Counter = field(default_factory=Counter)
    room_won: Counter = field(default_factory=Counter)
    """The rooms' all-time tables, by code and player."""


def read_database(where):
    """From PostgreSQL's URL, or an embedded store's path."""
    with export.reading(where) if isinstance(where, Path) else psycopg.connect(where) as database:
        rows = database.execute("SELECT id, log, epilogue FROM archived_matches")
        logs = {match: unpack_log(log) + unpack_log(epilogue) for match, log, epilogue in rows}
        found = Archived(logs, defaultdict(list), Counter(), Counter(), Counter(), Counter())
        for match, *seat in database.execute(
            "SELECT match_id, player_id, rank FROM result_seats ORDER BY seat"
        ):
            found.seats[match].append(tuple(seat))
        for player, game, played, won in database.execute("SELECT player_id, game, played, won FROM totals"):
            found.played[player, game], found.won[player, game] = played, won
        for player, week, rating, played in database.execute(
            "SELECT player_id, week, rating, played FROM ratings"
        ):
            found.rated[player, week > 0] += played
            found.ranked[week, rating] += 1
        for week, rating, players in database.execute(
            "SELECT week, band, players FROM rating_bands WHERE width = 1"
        ):
            found.ranked[week, rating] -= players
        for code, player, played, won in database.execute(
            "SELECT code, occupant, played, wins FROM room_totals"
        ):
            found.room_played[code, player], found.room_won[code, player] = played, won
    return found


def check_archive(verdict, logs, archived):
    played, won, rated = Counter(), Counter(), Counter()
    for match, records in logs.items():
        steps = replay_steps(records)
        if not steps or (table := steps[-1].after).position.ranks is None:
            continue
        verdict.counts["results"] += 1
        if _decisions(replay_steps(archived.logs.get(match, []))) != _decisions(steps):
            verdict.problems["archived differently"].append(match)
        occupants = map(table.seating.occupant, range(table.setup.players))
        seats = [
            (None if who.bot else who.id, rank)
            for who, rank in zip(occupants, table.position.ranks, strict=True)
        ]
        if archived.seats.get(match) != seats:
            verdict.problems["result lost or changed"].append(match)
        # Nobody in the crowd gives up a seat, so the first rank always wins.
        played.update((player, table.setup.game) for player, _ in seats if player)
        won.update((player, table.setup.game) for player, rank in seats if player and rank == 1)
        people = [player for player, _ in seats if player]
        if table.setup.game == "ludo" and not table.setup.private and len(people) > 1:
            verdict.counts["rated results"] += 1
            rated.update((player, weekly) for player in people for weekly in (False, True))
    tallies = (
        ("counted", played, archived.played),
        ("counted", won, archived.won),
        ("rated", rated, archived.rated),
    )
    for how, due, found in tallies:
        check_tally(verdict, how, due, found)
    if wrong := [rating for rating, uncounted in archived.ranked.items() if uncounted]:
        verdict.problems["places miscounted"] += wrong


def check_tally(verdict, how, due, found):
    for name, wrong in ((f"result not {how}", due - found), (f"result {how} twice", found - due)):
        if wrong:
            verdict.problems[name] += wrong


def _decisions(steps):
    """The archive drops the time of each decision, and so its deadline."""
    return [(step.entry, step.events) for step in steps]
