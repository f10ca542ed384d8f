"""The one way to tell a player that something waits for them."""

from dicehall_server.notifications.kinds import LANGUAGES, Kind, sentence
from dicehall_server.notifications.pushes import Pushes
from dicehall_server.runtime.tasks import Tasks
from dicehall_server.seating.roster import Roster
from dicehall_server.wire import replies


class Notifier:
    def __init__(self, roster: Roster, pushes: Pushes | None, tasks: Tasks) -> None:
        self._roster, self._pushes, self._tasks = roster, pushes, tasks

    def changed(self, what: str, *players: str) -> None:
        """Has the players' pages read `/api/me/{what}` again."""
        for player in players:
            self._roster.send(player, replies.Changed(what))

    def notify(self, player: str, kind: Kind, path: str, name: str = "", game: str = "") -> None:
        """Returns at once, and may be lost. `path` is the screen that a tap opens, such as `/match/ID`."""
        text = {language: sentence(kind, language, name, game) for language in LANGUAGES}
        self._roster.send(player, replies.Notification(kind.name, path, name, text))
        if self._pushes:
            self._tasks.spawn_in_turn(self._pushes.add(player, kind, path, text))
