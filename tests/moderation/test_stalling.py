from dicehall_engine import facts, view
from dicehall_engine.seating import Seat
from dicehall_engine.table import Setup, apply, open_table


def clocks(turn_seconds=15, **setup):
    """The seconds that each seat gets in five rounds, while seat 0 times out and resumes, again and again."""
    setup = Setup(
        "snakes",
        2,
        {"board": "custom", "jumps": [], "overshoot": "win", "six_again": False, "play_on": False},
        turn_seconds,
        **setup,
    )
    table, _ = open_table(setup, (Seat("a", "A"), Seat("b", "B")), 0)
    given = [], []
    for _ in range(5):
        for seat, by in enumerate((facts.TIMEOUT, facts.PLAYER)):
            # What the server does in place of a timeout after a fault of its own.
            table, _ = apply(table, facts.StartClock(), 0)
            given[seat].append(table.deadline / 1000)
            assert view.state(table)["turn"].get("seconds", turn_seconds) == given[seat][-1]
            table, _ = apply(table, facts.Roll(1, "", by), 0)
            table, _ = apply(table, facts.SetAuto(0, False), 0)
    return given


def test_repeated_timeouts_shorten_only_the_stallers_clock_and_not_below_five_seconds():
    assert clocks(hurries=True) == ([15, 15, 7.5, 5, 5], [15] * 5)
    assert clocks(2, hurries=True) == ([2] * 5, [2] * 5)


def test_private_rooms_and_older_logs_keep_the_full_clock():
    assert clocks() == clocks(private=False) == ([15] * 5, [15] * 5)
