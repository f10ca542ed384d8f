"""All that is kept about a player, to download or to delete. Each feature adds its own part."""

import contextlib
from collections.abc import Awaitable, Callable
from typing import Any

from msgspec.structs import asdict

from dicehall_server.accounts.profiles import Profile, Profiles
from dicehall_server.accounts.views import AccountViews, ResultView
from dicehall_server.runtime.events import Steps
from dicehall_server.runtime.failures import Unavailable

EXPORT_FORMAT = 1
MOST_RESULTS, RESULTS_AT_ONCE = 20_000, 200


class OwnData:
    def __init__(self, profiles: Profiles, views: AccountViews) -> None:
        self._profiles, self._views = profiles, views
        self.sections: dict[str, Callable[[str], Awaitable[object]]] = {"history": self._history}
        """What a player's download holds beside the profile, by name."""
        self.forgetting: Steps[[str]] = Steps()
        """Run with the player's id before the account goes, and again after, for what slipped in between."""

    async def export(self, profile: Profile) -> dict[str, Any]:
        own = asdict(await self._views.profile(profile)) | {"seen_at": profile.seen_at}
        sections = {name: await section(profile.id) for name, section in self.sections.items()}
        return {"format": EXPORT_FORMAT, "profile": own} | sections

    async def delete(self, player: str) -> None:
        # The profile goes late, so that its token can ask again if storage fails before then.
        await self.forgetting.run(player)
        await self._profiles.delete(player)
        with contextlib.suppress(Unavailable):
            await self.forgetting.run(player)

    async def _history(self, player: str) -> list[ResultView]:
        results: list[ResultView] = []
        after: str | None = ""
        while after is not None and len(results) < MOST_RESULTS:
            page = await self._views.history(player, after, RESULTS_AT_ONCE)
            results += page.matches
            after = page.next
        return results
