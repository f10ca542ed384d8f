"""Turns a live store's documents and final logs into the database's rows, and back."""

import logging
from collections.abc import Iterator

import msgspec
from sqlalchemy import Connection, select

from dicehall_engine import Refusal
from dicehall_server.accounts.database_documents import (
    accounts,
    add_document,
    lasting_documents,
    with_accounts,
)
from dicehall_server.accounts.database_histories import export_history, import_history, record_results
from dicehall_server.accounts.document_histories import History
from dicehall_server.accounts.profiles import Profile
from dicehall_server.accounts.result_tables import result_seats, results, totals
from dicehall_server.matches.archive import EndedMatch, archived_matches, archived_names, store_matches
from dicehall_server.matches.packing import unpack_log
from dicehall_server.matches.records import unpack
from dicehall_server.matches.state import MatchState, advance
from dicehall_server.runtime.clock import DAY, system_time
from dicehall_server.storage.lasting import Document, StoredLog

log = logging.getLogger(__name__)

_FORMAT = 1
_decode_history = msgspec.json.Decoder(tuple[int, History]).decode
_decode_profile = msgspec.json.Decoder(tuple[int, Profile]).decode


class LastingData:
    tables = frozenset(
        each.name
        for each in (
            accounts,
            lasting_documents,
            archived_matches,
            archived_names,
            results,
            result_seats,
            totals,
        )
    )

    def take_document(self, connection: Connection, document: Document) -> bool:
        kind, _, id = document.key.partition(":")
        try:
            if kind != "history":
                add_document(connection, *document, system_time())
            elif (
                with_accounts(connection, [id])
                and not connection.execute(select(totals).where(totals.c.player_id == id)).first()
            ):
                import_history(connection, id, _decode_history(document.value)[1])
        except msgspec.DecodeError:
            log.warning("A %s document cannot be read, and stays in the live store", kind)
            return False
        return True

    def take_log(self, connection: Connection, stored: StoredLog, /) -> bool:
        state = MatchState()
        try:
            for record in stored.records:
                state, _ = advance(state, *unpack(record))
        except (Refusal, msgspec.DecodeError):
            log.warning("A match cannot be replayed, and stays in the live store")
            return False
        if state.over:
            store_matches(connection, [EndedMatch(stored.match, state, stored.records)], [record_results])
        return state.over

    def documents(self, connection: Connection) -> Iterator[Document]:
        for row in connection.execute(select(accounts).order_by(accounts.c.id)):
            yield Document(f"player:{row.id}", row.document, row.expires)
            history = export_history(connection, row.id, _decode_profile(row.document)[1].email is not None)
            if history.totals:
                yield Document(
                    f"history:{row.id}", msgspec.json.encode((_FORMAT, history)), row.expires + DAY
                )
        for row in connection.execute(select(lasting_documents).order_by(lasting_documents.c.id)):
            yield Document(row.id, row.document, row.expires)

    def logs(self, connection: Connection, keep: int) -> Iterator[StoredLog]:
        for row in connection.execute(select(archived_matches).order_by(archived_matches.c.id)):
            yield StoredLog(row.id, unpack_log(row.log) + unpack_log(row.epilogue), None, row.shown_at + keep)
