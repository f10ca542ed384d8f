"""Erasure of the names of accounts that have gone."""

from functools import partial

from dicehall_server.accounts.document_histories import DocumentHistories
from dicehall_server.erasure.archived import erase_from_archive, erase_from_results
from dicehall_server.erasure.live import LiveErasure
from dicehall_server.wiring.core import AccountParts, Foundation, MatchParts, SeatingParts

LOOK_SECONDS = 2


def erase_names(base: Foundation, matches: MatchParts, accounts: AccountParts, seating: SeatingParts) -> None:
    live = LiveErasure(base.store, matches.rooms, seating.claims, accounts.profiles, base.clock)
    # Before the player is unseated, which loses the way to their matches.
    accounts.own_data.forgetting.subscribe(live.forget, first=True)
    base.tasks.repeat(LOOK_SECONDS, live.walk)
    if base.database and accounts.documents:
        accounts.documents.before_deleting.append(erase_from_results)
        base.tasks.repeat(LOOK_SECONDS, partial(erase_from_archive, base.database))
    elif isinstance(accounts.histories, DocumentHistories):
        live.erased.subscribe(accounts.histories.erase_names)
