"""The one way to tell a player that something waits for them."""

from dicehall_server.notifications.kinds import LANGUAGES, Kind, sentence
from dicehall_server.notifications.pushes import Pushes, StillTrue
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

    def push_only_if(self, check: StillTrue, *kinds: Kind) -> None:
        """A push can wait for hours, so news that may go stale is checked just before it is sent."""
        if self._pushes:
            self._pushes.checks |= {kind.name: check for kind in kinds}

    def notify(
        self, player: str, kind: Kind, path: str, name: str = "", game: str = "", about: str | None = None
    ) -> None:
        """Returns at once, and may be lost. `path` is the screen that a tap opens, such as `/match/ID`.

        `about` is the id of the player called `name`. A push that waits is deleted with that account."""
        text = {language: sentence(kind, language, name, game) for language in LANGUAGES}
        self._roster.send(player, replies.Notification(kind.name, path, name, text))
        if self._pushes:
            self._tasks.spawn_in_turn(self._pushes.add(player, kind, path, text, about))
