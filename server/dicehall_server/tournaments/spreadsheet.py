"""The standings as CSV."""

import csv
import io
import re

from dicehall_server.tournaments.books import Book

_NOT_TEXT = re.compile(
    r"""\A(?=[\d.(#$]|(?:true|false)\Z)|(?:\A|(?<=;))(?=[\s"]*[-=+@－＝＋＠])""", re.IGNORECASE
)
"""Where a spreadsheet would see a number or a formula begin. In many countries a semicolon parts cells."""


def results_csv(book: Book) -> bytes:
    """With a byte-order mark, without which Excel misreads any name that is not ASCII."""
    text = io.StringIO()
    rounds = [f"round_{number}" for number in range(1, book.tournament.progress.round + 1)]
    rows = csv.writer(text)
    rows.writerow(["rank", "name", "points", "wins", "opposition", "played", "state", "loss", *rounds])
    for each in book.standings:
        figures = [f"{each.points:g}", each.wins, f"{each.opposition:g}", each.played, each.state, each.loss]
        results = ["" if points is None else f"{points:g}" for points in each.results]
        rows.writerow([each.rank, _NOT_TEXT.sub("'", each.name), *figures, *results])
    return text.getvalue().encode("utf-8-sig")
