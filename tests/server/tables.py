"""Ways to get players to a table."""

import asyncio

QUICK = {"board": "custom", "overshoot": "win", "jumps": [[n, 93 + n] for n in range(1, 7)]}
"""Every first roll climbs to within a roll of the goal."""


async def private_table(site, connect, game="snakes", players=2, **fields):
    """A full private room, its players spread over the site's processes."""
    people = [await connect(site[seat]) for seat in range(players)]
    await people[0].ask("snapshot", "create", game=game, players=players, **fields)
    for person in people[1:]:
        await person.ask("snapshot", "join", code=people[0].code)
    timed = people[0].state["turn_seconds"]
    for person in people:
        await person.until(lambda person=person: person.turn and (person.turn["deadline"] or not timed))
    return people


async def public_table(site, connect, game="snakes", players=2, **fields):
    people = [await connect(site[seat]) for seat in range(players)]
    for person in people:
        await person.ask("queued", "queue", game=game, players=players, **fields)
    await asyncio.gather(*(person.hear("snapshot") for person in people))
    return people
