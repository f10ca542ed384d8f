"""A match's watchers. A crowd is served a few at a time, so that other tables need not wait for it."""

import asyncio
from collections.abc import Iterator

from dicehall_server.matches.viewer import Viewer

SLICE = 16
"""Sockets written to before other work gets a turn."""


class Watchers:
    """Messages that come during a round go out together in the next, so a crowd never falls behind."""

    def __init__(self) -> None:
        self._first_message: dict[Viewer, int] = {}
        self._by_player: dict[str, tuple[Viewer, ...]] = {}
        self._backlog: list[bytes] = []
        self._count = 0
        self._in_round = False

    def __len__(self) -> int:
        return len(self._first_message)

    def __iter__(self) -> Iterator[Viewer]:
        return iter(self._first_message)

    def of(self, player: str) -> tuple[Viewer, ...]:
        return self._by_player.get(player, ())

    def add(self, watcher: Viewer) -> None:
        """It has just had a snapshot, so it gets nothing that is older."""
        self._first_message[watcher] = self._count
        self._by_player[watcher.player_id] = (*self.of(watcher.player_id), watcher)

    def remove(self, watcher: Viewer) -> None:
        if self._first_message.pop(watcher, None) is None:
            return
        others = tuple(each for each in self._by_player.pop(watcher.player_id) if each is not watcher)
        if others:
            self._by_player[watcher.player_id] = others

    def send(self, message: bytes) -> None:
        self._backlog.append(message)
        self._count += 1
        if not self._in_round:
            # An update and the chances that follow it share one write.
            self._in_round = True
            asyncio.get_running_loop().call_soon(self._start_round)

    def _start_round(self) -> None:
        messages, self._backlog = tuple(self._backlog), []
        self._in_round = bool(messages)
        if messages:
            self._serve(list(self._first_message), messages, self._count - len(messages))

    def _serve(self, unserved: list[Viewer], messages: tuple[bytes, ...], first: int) -> None:
        for watcher in unserved[-SLICE:]:
            skipped = self._first_message.get(watcher, self._count) - first
            if skipped < len(messages):
                watcher.link.send_all(messages[skipped:] if skipped > 0 else messages)
        del unserved[-SLICE:]
        if unserved:
            asyncio.get_running_loop().call_soon(self._serve, unserved, messages, first)
        else:
            self._start_round()
