"""Works a tournament out again from its matches' logs alone, and holds what was shown against that."""

from collections import Counter, defaultdict
from statistics import mean

from dicehall_engine import facts
from tests.faults.checker import replay_steps


class _Table:
    def __init__(self, steps):
        end = steps[-1].after
        self.fixture, self.ranks = end.setup.fixture, end.position.ranks or ()
        self.seats = {seat.id: number for number, seat in enumerate(end.seating.seats) if not seat.bot}
        self.left = [seat.id for seat in end.seating.seats if seat.left]
        self.on_position = end.seating.last_lap
        decisions = [step for step in steps if isinstance(step.entry, facts.Roll | facts.Move)]
        own = {step.before.position.seat for step in decisions if step.entry.by == facts.PLAYER}
        self.absent = {who for who, at in self.seats.items() if at not in own and end.seating.seats[at].auto}

    def rank(self, player):
        return self.ranks[self.seats[player]]

    def points(self, player):
        own = self.rank(player)
        return sum(rank > own for rank in self.ranks) + (self.ranks.count(own) - 1) / 2


def check_tournament(verdict, shown, logs):
    """For a tournament whose entrants all entered before the start, and never leave a table."""
    code, rounds = shown["code"], defaultdict(list)
    for records in logs.values():
        if code.encode() in b"".join(records[:50]) and (steps := replay_steps(records)):
            table = _Table(steps)
            rounds[table.fixture.round].append(table)
    tables = [table for round in rounds.values() for table in round]
    verdict.counts.update({"tournaments": 1, "rounds": len(rounds), "tournament tables": len(tables)})
    verdict.counts["tables where time was called"] += sum(table.on_position for table in tables)

    def fault(name, *case):
        verdict.problems[name].append((code, *case))

    if shown["status"] != "finished":
        fault("tournament unfinished", shown["round"])
        return
    if sorted(rounds) != list(range(1, shown["round"] + 1)) or not all(table.ranks for table in tables):
        fault("round lost", sorted(rounds))
        return
    _check_seating(fault, shown, rounds)
    _check_standings(fault, shown, rounds, tables)


def _check_seating(fault, shown, rounds):
    due = {each["id"] for each in shown["standings"]}
    for number in sorted(rounds):
        seated = Counter(player for table in rounds[number] for player in table.seats)
        final = shown["is_final"] and number == shown["round"]
        if max(seated.values()) > 1 or len({table.fixture for table in rounds[number]}) < len(rounds[number]):
            fault("paired twice", number)
        if missed := [player for table in rounds[number] for player in table.left]:
            fault("not seated", number, missed)
        if shown["format"] == "knockout" and number > 1:
            for table in rounds[number - 1]:
                ranks = sorted(table.rank(player) for player in table.seats if player in due)
                if (
                    sorted(table.rank(each) for each in table.seats if each in seated)
                    != ranks[: shown["through"]]
                ):
                    fault("wrong players went on", number)
        elif not final and seated.keys() != due:
            fault("not seated", number, due ^ seated.keys())
        absent = [
            {each for table in rounds.get(at, ()) for each in table.absent} for at in (number - 1, number)
        ]
        due = seated.keys() - set.intersection(*absent)


def _check_standings(fault, shown, rounds, tables):
    played = defaultdict(list)
    for table in tables:
        for player in table.seats:
            played[player].append(table)
    points = {player: sum(table.points(player) for table in own) for player, own in played.items()}
    final = rounds[shown["round"]][0] if shown["is_final"] else None
    order = []
    for row in shown["standings"]:
        player, own = row["id"], played[row["id"]]
        met = [points[other] for table in own for other in table.seats if other != player]
        due = {
            "points": points.get(player, 0),
            "played": len(own),
            "wins": sum(table.rank(player) == 1 for table in own),
            "opposition": round(mean(met), 2) if met else 0,
        }
        if wrong := {name: (row[name], value) for name, value in due.items() if row[name] != value}:
            fault("scored wrongly", player, wrong)
        at_final = final.rank(player) if final and player in final.seats else shown["players"] + 1
        reached = len(own) if shown["format"] == "knockout" else 0
        order.append((at_final, -reached, -due["points"], -due["wins"], -due["opposition"]))
    if order != sorted(order):
        fault("ranked wrongly")
