"""The tie-breaks, in their stated order."""

from dicehall_server.tournaments.progress import Progress
from dicehall_server.tournaments.records import Entry, Pairing, Stored
from dicehall_server.tournaments.standings import best_player, scores, standings
from dicehall_server.tournaments.terms import TournamentWish, terms_of


def table(round, players, ranks=(1, 2), losses=None):
    return Pairing(round, 1, "", list(players), [], scores(ranks, [False] * 2, [False] * 2), losses, None)


def ranked(players, *tables):
    """Each player is a letter, and the lots are drawn in the order given."""
    progress = Progress("over", max(each.round for each in tables))
    tournament = Stored("", None, False, terms_of(TournamentWish("ludo", 2), 15), progress, 1)
    entries = sorted(
        (Entry(each, each, "in", lot) for lot, each in enumerate(players)), key=lambda e: e.player
    )
    order = standings(tournament, entries, tables)
    best = best_player(tournament, order, tables)
    return "".join(each.id for each in order), best and best.id


def test_the_lot_parts_those_who_are_level_in_all_else():
    assert ranked("dcba", table(1, "ab"), table(1, "cd"))[0] == "cadb"


def test_stronger_opposition_comes_before_the_lot():
    # b and c have one win each, but b met a twice-winner and c only bots.
    tables = table(1, "ab"), table(1, "c"), table(2, "a"), table(2, "b"), table(2, "c", (2, 1))
    assert ranked("cba", *tables)[0] == "abc"


def test_wins_come_before_opposition():
    # a was level twice, and b beat the leader once and lost once.
    tables = [table(1, "a", (1, 1)), table(2, "a", (1, 1)), table(1, "bc"), table(2, "cb"), table(3, "c")]
    assert ranked("bac", *tables)[0] == "cab"


def test_best_play_takes_choices_in_half_of_the_rounds():
    tables = [table(round, "ab", losses=[None, 2.5]) for round in (1, 2, 3)]
    assert ranked("abc", *tables, table(1, "c", losses=[0.0, None]))[1] == "b"
    assert ranked("ab", table(1, "ab", losses=[None, None]))[1] is None
