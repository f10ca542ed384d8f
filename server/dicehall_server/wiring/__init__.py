"""Builds a process floor by floor, and hands each part only what it uses. Nothing below imports this."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.routing import Route

from dicehall_server.runtime.clock import Clock
from dicehall_server.settings import Settings
from dicehall_server.sockets.gate import Gate
from dicehall_server.wiring.adapters import build_api, build_gate, build_handlers
from dicehall_server.wiring.core import AccountParts, Foundation, MatchParts, SeatingParts, foundation
from dicehall_server.wiring.erasure import erase_names
from dicehall_server.wiring.friends import add_friends
from dicehall_server.wiring.moderation import ModerationParts
from dicehall_server.wiring.notifications import NotificationParts
from dicehall_server.wiring.rooms import add_rooms
from dicehall_server.wiring.site import open_site
from dicehall_server.wiring.skill import SkillParts
from dicehall_server.wiring.slow import SlowParts
from dicehall_server.wiring.tournaments import add_tournaments


@asynccontextmanager
async def running(settings: Settings, clock: Clock) -> AsyncIterator[tuple[Gate, list[Route]]]:
    """The way in for sockets, and the HTTP routes. Raises CannotOpen."""
    async with foundation(settings, clock) as base:
        # A match that was archived while a feature had yet to be added would never count in that feature.
        with base.tasks.held_back():
            gate, routes = await _build(base)
        yield gate, routes


async def _build(base: Foundation) -> tuple[Gate, list[Route]]:
    matches = MatchParts(base)
    accounts = AccountParts(base, matches)
    seating = SeatingParts(base, matches, accounts)
    api, handlers = build_api(base, matches, accounts, seating), build_handlers(seating)
    moderation = ModerationParts(base, matches, accounts, seating, api)
    notifications = NotificationParts(base, accounts, seating, api, handlers)
    slow = SlowParts(base, matches, accounts, seating, notifications, api, handlers)
    add_friends(base, matches, accounts, seating, moderation, notifications, slow, api)
    add_rooms(base, matches, accounts, seating, api)
    erase_names(base, matches, accounts, seating)
    gate = build_gate(base, seating, handlers)
    skill = SkillParts(base, matches, accounts, moderation.names.shown, api)
    await moderation.start()
    noticeboard = await open_site(base, matches, accounts, seating, moderation.office, api, gate)
    add_tournaments(base, matches, accounts, seating, notifications, skill, noticeboard, api, handlers)
    return gate, api.routes
