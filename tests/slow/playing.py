"""Ways to make slow matches, and to ask about them."""

import httpx

HOUR, DAY = 3600, 86_400
QUICK_LUDO = {"game": "ludo", "players": 2, "options": {"tokens": 2, "start_out": True}}


async def call(server, player, path, method="GET", **body):
    headers = {"Authorization": f"Bearer {player.token}"} if player else {}
    async with httpx.AsyncClient(trust_env=False, verify=False, timeout=30, headers=headers) as client:
        return await client.request(method, f"{server.url}/api/{path}", json=body or None)


async def held(server, player):
    return (await call(server, player, "me/matches")).json()["matches"]


async def create(player, **fields):
    await player.ask("snapshot", "create", **(QUICK_LUDO | {"turn_seconds": DAY} | fields))
    return player.code


async def at_a_choice(*people):
    """Waits until the server has stopped playing and all have seen it. Gives whoever is waited for."""
    for person in people:
        await person.until(lambda person=person: person.turn and person.turn["deadline"])
    return next((person for person in people if person.on_turn), None)


async def slow_table(site, connect, **fields):
    """Two players at the first choice, the one who is waited for first."""
    people = [await connect(site[seat]) for seat in (0, 1)]
    code = await create(people[0], **({"options": {"start_out": True}} | fields))
    await people[1].ask("snapshot", "join", code=code)
    chooser = await at_a_choice(*people)
    return sorted(people, key=lambda person: person is not chooser)
