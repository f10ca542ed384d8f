"""Entering and withdrawing, and what an organiser may do about an entrant."""

import contextlib
import secrets
from collections.abc import Callable

from sqlalchemy import Connection, Text, cast, func, select

from dicehall_engine import Refusal
from dicehall_server.accounts.database_documents import hold_accounts
from dicehall_server.accounts.names import clean_name
from dicehall_server.accounts.profiles import Profile
from dicehall_server.notifications.notifier import Notifier
from dicehall_server.runtime.clock import HOUR, Clock
from dicehall_server.runtime.failures import Unavailable
from dicehall_server.runtime.limits import Address, Window
from dicehall_server.storage.database.database import Database
from dicehall_server.tournaments import records
from dicehall_server.tournaments.director import Director
from dicehall_server.tournaments.organising import check_organiser, check_unfinished
from dicehall_server.tournaments.records import UNLISTED, Entry, EntryState, Stored
from dicehall_server.tournaments.tables import tournament_entries, tournament_tables, tournaments
from dicehall_server.tournaments.terms import MOST_ENTRANTS
from dicehall_server.tournaments.visits import Visits

MOST_UNLISTED = 1000
"""Applicants and the removed, in one tournament."""
MOST_AT_ONCE = 20
"""Unfinished tournaments that one player is in."""
CHANGES_AN_HOUR = 6000
"""From one address, which may be a whole school's."""

_entry = tournament_entries.c

Change = Callable[[Connection, Stored, Entry | None], bool]
"""Gives whether it changed anything."""


class Entries:
    def __init__(
        self, database: Database, director: Director, visits: Visits, notifier: Notifier, clock: Clock
    ) -> None:
        self._database, self._director, self._visits = database, director, visits
        self._notifier, self._clock = notifier, clock
        self._changes = Window(
            clock, "tournament_entries", CHANGES_AN_HOUR, HOUR, "Many entries have come from your network."
        )

    async def enter(self, code: str, profile: Profile, address: Address) -> None:
        def change(connection: Connection, locked: Stored, entry: Entry | None) -> bool:
            if entry and entry.state in ("in", "applying"):
                return False
            if locked.public and profile.program:
                raise Refusal("entries_closed", "A public tournament is for people, not programs.")
            state = _state_on_entering(locked, profile.id, entry)
            _check_room(connection, code, entry)
            _check_commitments(connection, profile.id)
            if entry:
                records.set_state(connection, code, [profile.id], state)
            else:
                who = {"code": code, "player": profile.id, "account_id": profile.id, "state": state}
                drawn = {"number": locked.version, "lot": secrets.randbits(31)}
                connection.execute(tournament_entries.insert(), who | drawn)
            return True

        await self._change(code, profile.id, change, address)

    async def take_out(self, code: str, asker: str, player: str, address: Address) -> None:
        """A player withdraws, or the organiser removes them. Either way they leave their table."""
        state: EntryState = "withdrawn" if asker == player else "removed"
        seats: list[str] = []

        def change(connection: Connection, locked: Stored, entry: Entry | None) -> bool:
            if asker != player:
                check_organiser(locked, asker)
                _need(entry)
            if (
                entry is None
                or entry.state == state
                or (asker == player and entry.state in ("removed", "out"))
            ):
                return False
            check_unfinished(locked)
            tables = records.pairings(
                connection, code, cast(tournament_tables.c.players, Text).contains(player)
            )
            seats.extend(each.match for each in tables if each.scores is None)
            if tables or asker != player:
                records.set_state(connection, code, [player], state)
            else:
                connection.execute(
                    tournament_entries.delete().where(_entry.code == code, _entry.player == player)
                )
            return True

        await self._change(code, player, change, address)
        for match in seats:
            # Failing this, the next visit to the table does it.
            with contextlib.suppress(Unavailable):
                await self._visits.unseat(player, match)

    async def amend(
        self, code: str, organiser: str, player: str, typed: str | None, admit: bool, address: Address
    ) -> None:
        """An empty name gives the player their own again."""
        name = None if typed is None else clean_name(typed)

        def change(connection: Connection, locked: Stored, found: Entry | None) -> bool:
            check_organiser(locked, organiser)
            entry = _need(found)
            if name is not None and entry.name is not None:
                theirs = tournament_entries.update().where(_entry.code == code, _entry.player == player)
                connection.execute(theirs, {"given_name": name or None})
            if admit and entry.state != "in":
                _check_open(locked)
                _check_room(connection, code, entry)
                records.set_state(connection, code, [player], "in")
            return True

        await self._change(code, player, change, address)

    async def _change(self, code: str, player: str, change: Change, address: Address) -> None:
        def apply(connection: Connection) -> bool:
            # The account before the tournament, as when a result is recorded or an account deleted.
            hold_accounts(connection, [player])
            locked = records.read(connection, code, lock=True)
            found = records.entries(connection, code, _entry.player == player)
            changed = change(connection, locked, found[0] if found else None)
            if changed:
                records.save(connection, locked, self._clock.now())
            return changed

        self._changes.spend(address)
        if await self._database.write(apply):
            self._director.changed.publish(code)
            self._notifier.changed("tournaments", player)


def _need(entry: Entry | None) -> Entry:
    if entry is None:
        raise Refusal("not_found", "That player has not entered this tournament.")
    return entry


def _check_open(tournament: Stored) -> None:
    if tournament.closed:
        raise Refusal("entries_closed", "The tournament has no round left to join.")


def _state_on_entering(tournament: Stored, player: str, earlier: Entry | None) -> EntryState:
    if earlier and earlier.state == "removed":
        raise Refusal("removed", "The organiser has removed you from this tournament.")
    _check_open(tournament)
    may_return = earlier and not tournament.terms.knockout
    if tournament.progress.phase == "entry" or tournament.latecomers == "welcome" or may_return:
        return "in"
    if earlier:
        raise Refusal(
            "entries_closed", "You are out of this knockout, unless its organiser admits you again."
        )
    if tournament.latecomers == "refuse":
        raise Refusal("entries_closed", "The tournament has started, and takes no latecomers.")
    return "in" if player == tournament.organiser else "applying"


def _check_room(connection: Connection, code: str, earlier: Entry | None) -> None:
    unlisted = _entry.state.in_(UNLISTED)
    counts = select(func.count().filter(~unlisted), func.count().filter(unlisted)).where(_entry.code == code)
    listed, others = connection.execute(counts).one()
    has_place = earlier is not None and earlier.state not in UNLISTED
    if listed >= MOST_ENTRANTS and not has_place:
        raise Refusal("tournament_full", f"A tournament takes at most {MOST_ENTRANTS} entrants.")
    if others >= MOST_UNLISTED and earlier is None:
        raise Refusal("tournament_full", "Too many people have asked to join this tournament.")


def _check_commitments(connection: Connection, player: str) -> None:
    entered = (
        select(func.count())
        .select_from(tournament_entries.join(tournaments))
        .where(
            _entry.account_id == player,
            _entry.state.in_(("in", "applying")),
            tournaments.c.status != "finished",
        )
    )
    if (connection.scalar(entered) or 0) >= MOST_AT_ONCE:
        raise Refusal(
            "rate_limited", f"You are in {MOST_AT_ONCE} unfinished tournaments. Withdraw from one first."
        )
