"""Tells the players of a slow match, who are mostly elsewhere, that it waits for them or has ended."""

from dicehall_server.matches.room import Room
from dicehall_server.matches.state import MatchState
from dicehall_server.notifications.kinds import MATCH_OVER, YOUR_TURN, Kind
from dicehall_server.notifications.notifier import Notifier
from dicehall_server.slow.holdings import Holdings


class News:
    def __init__(self, notifier: Notifier, holdings: Holdings) -> None:
        self._notifier, self._holdings = notifier, holdings
        notifier.push_only_if(self._still_on_turn, YOUR_TURN)

    def turn_began(self, room: Room) -> None:
        self._tell(room, YOUR_TURN, [room.state.need_table().position.seat])
        self._changed(room)

    def seating_changed(self, room: Room, before: MatchState) -> None:
        if room.state.slow:
            if room.state.status == "finished" and not before.over:
                self._tell(room, MATCH_OVER, room.state.need_table().seating.humans)
            self._changed(room)

    async def _still_on_turn(self, player: str, path: str, about: str) -> bool:
        """This push may have replaced one for another match. If that one still waits, it is told afresh."""
        waiting = {f"/match/{each.match}": each for each in await self._holdings.of(player) if each.your_turn}
        if waiting and path not in waiting:
            other = next(iter(waiting))
            self._notifier.notify(player, YOUR_TURN, other, game=waiting[other].game)
        return path in waiting

    def _tell(self, room: Room, kind: Kind, seats: list[int]) -> None:
        table = room.state.need_table()
        for seat in seats:
            self._notifier.notify(
                table.seating.occupant(seat).id, kind, f"/match/{room.id}", game=table.setup.game
            )

    def _changed(self, room: Room) -> None:
        seats = room.state.need_table().seating.seats
        self._notifier.changed("matches", *(seat.id for seat in seats if seat and not seat.bot))
