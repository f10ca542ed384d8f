"""Counts each lasting room's rounds again from their ranks, and holds both of its scores against that."""

from collections import Counter, defaultdict

from tests.faults.archive_checker import check_tally
from tests.faults.checker import replay_steps


def check_rooms(verdict, logs, archived):
    """For rooms that were used on one evening, by people who never give up a seat."""
    rooms = defaultdict(list)
    for records in logs.values():
        if steps := replay_steps(records):
            opening, end = steps[0].entry, steps[-1].after
            verdict.counts["turn-a-day matches"] += end.setup.slow
            if end.seating.gathering and end.position.ranks:
                rooms[opening.code].append(end)
    played, won = Counter(), Counter()
    for code, rounds in rooms.items():
        verdict.counts.update({"rooms": 1, "rounds in rooms": len(rounds)})
        evening_played, evening_won = Counter(), Counter()
        for table in sorted(rounds, key=lambda table: table.setup.first_turn):
            for seat, rank in zip(table.seating.seats, table.position.ranks, strict=True):
                evening_played[code, seat.id] += not seat.bot
                evening_won[code, seat.id] += not seat.bot and rank == 1
            score = {(code, each.id): each for each in table.seating.gathering.score if not each.bot}
            for due, column in ((evening_played, "played"), (evening_won, "wins")):
                shown = Counter({key: getattr(each, column) for key, each in score.items()})
                check_tally(verdict, "in the evening's score", due, shown)
        played += evening_played
        won += evening_won
    check_tally(verdict, "in the all-time table", played, archived.room_played)
    check_tally(verdict, "in the all-time table", won, archived.room_won)
