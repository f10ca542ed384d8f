"""A player's routes for their own protection: their standing, blocks and reports."""

from msgspec import Struct

from dicehall_server.accounts.quotas import Quota
from dicehall_server.api.routing import SignedIn, route
from dicehall_server.matches.rooms import Rooms
from dicehall_server.moderation.blocks import Block, Blocks
from dicehall_server.moderation.name_filter import NameFilter
from dicehall_server.moderation.players import Players, Standing
from dicehall_server.moderation.reports import Cause, PlayerReports
from dicehall_server.runtime.limits import Address
from dicehall_server.wire.requests import Word


class BlockList(Struct):
    blocks: list[Block]


class NewPlayerReport(Struct, forbid_unknown_fields=True):
    match: Word
    cause: Cause
    note: str = ""


class StandingRoute:
    def __init__(self, names: NameFilter, players: Players | None) -> None:
        self._names, self._players = names, players

    @route("GET", "/api/me/standing")
    async def standing(self, me: SignedIn) -> Standing:
        name = me.profile.name
        standing = Standing(self._names.shown(me.id, name), self._names.fault(name))
        return await self._players.complete(me.id, standing) if self._players else standing


class SafetyRoutes:
    def __init__(
        self, blocks: Blocks, reports: PlayerReports, rooms: Rooms, by_player: Quota, by_address: Quota
    ) -> None:
        self._blocks, self._reports, self._rooms = blocks, reports, rooms
        self._by_player, self._by_address = by_player, by_address

    @route("GET", "/api/me/blocks")
    async def blocks(self, me: SignedIn) -> BlockList:
        return BlockList(await self._blocks.of(me.id))

    @route("PUT", "/api/me/blocks/{player}")
    async def block(self, me: SignedIn, player: str) -> BlockList:
        await self._blocks.add(me.id, player)
        return await self.blocks(me)

    @route("DELETE", "/api/me/blocks/{player}")
    async def unblock(self, me: SignedIn, player: str) -> BlockList:
        await self._blocks.remove(me.id, player)
        return await self.blocks(me)

    @route("POST", "/api/players/{player}/reports")
    async def report(self, me: SignedIn, player: str, body: NewPlayerReport, address: Address) -> None:
        await self._by_player.spend(address, me.id)
        await self._by_address.spend(address)
        await self._reports.file(me.id, player, await self._rooms.find(body.match), body.cause, body.note)
