"""Routes for turn-a-day matches: a player's own, and the offers that are open to them."""

from msgspec import Struct

from dicehall_engine import game_named
from dicehall_server.api.routing import SignedIn, route
from dicehall_server.runtime.clock import Clock
from dicehall_server.slow.holdings import HeldMatch, Holdings
from dicehall_server.slow.offers import Offer, Offers


class HeldMatches(Struct):
    matches: list[HeldMatch]
    now: int


class OffersQuery(Struct):
    game: str = ""


class OpenOffers(Struct):
    offers: list[Offer]


class SlowRoutes:
    def __init__(self, holdings: Holdings, offers: Offers, clock: Clock) -> None:
        self._holdings, self._offers, self._clock = holdings, offers, clock

    @route("GET", "/api/me/matches")
    async def held(self, me: SignedIn) -> HeldMatches:
        """The player's unfinished turn-a-day matches, with those that wait for them first."""
        return HeldMatches(await self._holdings.of(me.id), self._clock.now())

    @route("GET", "/api/offers")
    async def offers(self, me: SignedIn | None, query: OffersQuery) -> OpenOffers:
        """Turn-a-day rooms that anyone may join by their code, the oldest first."""
        game = query.game and game_named(query.game).name
        return OpenOffers(await self._offers.open_to(me.id if me else None, game))
