"""Setting a room up, and playing it with several seats to a device."""

from tests.server.tables import QUICK


async def open_room(site, connect, players=4, name="Asha", **fields):
    host = await connect(site.a, name=name)
    wanted = {"game": "snakes", "options": QUICK, "turn_seconds": 0} | fields
    await host.ask("snapshot", "create", players=players, **wanted)
    return host


async def sit(server, connect, code, seat, name="Ben"):
    guest = await connect(server, name=name)
    await guest.ask("snapshot", "take_seat", code=code, seat=seat)
    return guest


def names(player):
    """Bots are "bot", unless they keep someone's seat."""

    def name(seat):
        return (
            f"({seat['kept_for']['name']})" if "kept_for" in seat else "bot" if seat["bot"] else seat["name"]
        )

    return [seat and name(seat) for seat in player.state["seats"]]


async def shows(player, *expected):
    await player.until(lambda: player.state and names(player) == list(expected))


def acts_now(device):
    seat = device.turn and device.state["seats"][device.turn["seat"]]
    return seat and seat.get("owner", seat["id"]) == device.id


async def finish(*devices):
    first = devices[0]
    await first.until(lambda: first.status != "waiting")
    while True:
        for device in devices:
            await device.until(lambda device=device: device.match == first.match and device.seq >= first.seq)
        if first.status == "finished":
            return
        seq = first.seq
        if mover := next(filter(acts_now, devices), None):
            await mover.act()
        await first.until(lambda seq=seq: first.seq > seq)


def winners(player):
    return [
        seat["name"]
        for seat, rank in zip(player.state["seats"], player.state["ranks"], strict=True)
        if rank == 1
    ]
