"""Finished matches, as their players' profiles remember them."""

from dicehall_server.accounts.profiles import Profiles
from dicehall_server.accounts.results import History, Result
from dicehall_server.matches.room import Room


async def record_result(profiles: Profiles, room: Room) -> None:
    """Any process may run this, more than once, for one match."""
    table = room.state.need_table()
    seats = [table.seating.occupant(number) for number in range(table.setup.players)]
    names = tuple(seat.name for seat in seats)
    bots = tuple(number for number, seat in enumerate(seats) if seat.bot)
    ranks, finished_at = tuple(table.position.ranks or ()), room.state.active_at
    for number, seat in enumerate(seats):
        if not seat.bot:
            # Leaving during play turns auto-play on; leaving a finished table does not.
            left = seat.left and seat.auto
            result = Result(room.id, table.setup.game, finished_at, number, names, ranks, bots, left)
            await _add(profiles, seat.id, result)


async def _add(profiles: Profiles, player: str, result: Result) -> None:
    profile = await profiles.documents.get(player)
    if profile is None:
        return
    linked = profile.email is not None
    after = await profiles.histories.change(
        player, lambda history: (history or History()).with_result(result, linked)
    )
    # A history that this write began may be that of an account deleted a moment ago.
    if after and len(after.results) == 1 and await profiles.documents.get(player) is None:
        await profiles.histories.change(player, lambda history: None)
