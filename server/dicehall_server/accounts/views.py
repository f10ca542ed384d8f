"""An account as its owner sees it."""

from msgspec import Struct
from msgspec.structs import asdict

from dicehall_engine import GAMES
from dicehall_server.accounts.coins import CheckIn, check_in_standing
from dicehall_server.accounts.history import PAGE, Histories, Result, Totals
from dicehall_server.accounts.profiles import Profile
from dicehall_server.runtime.clock import Clock


class OwnLook(Struct):
    die: str
    token: str
    board: str


class OwnView(Struct):
    """For the profile's owner alone: it holds the email address."""

    id: str
    name: str
    created_at: int
    coins: int
    owned: tuple[str, ...]
    look: OwnLook
    check_in: CheckIn
    games: dict[str, Totals]
    email: str | None
    devices: int
    now: int


class ResultView(Struct):
    match: str
    game: str
    finished_at: int
    seat: int
    names: tuple[str, ...]
    ranks: tuple[int, ...]
    bots: tuple[int, ...]
    left: bool
    won: bool
    kept: bool
    """Whether the match can still be replayed."""


class HistoryPage(Struct):
    matches: list[ResultView]
    next: str | None


class AccountViews:
    def __init__(self, histories: Histories, keep_matches: int, clock: Clock) -> None:
        self._histories, self._keep_matches, self._clock = histories, keep_matches, clock

    async def profile(self, profile: Profile) -> OwnView:
        totals, now = await self._histories.totals(profile.id), self._clock.now()
        return OwnView(
            profile.id,
            profile.name,
            profile.created_at,
            profile.coins,
            profile.owned,
            OwnLook(profile.look.die, profile.look.token, profile.board),
            check_in_standing(profile, now),
            {game: totals.get(game, Totals()) for game in GAMES},
            profile.email,
            len(profile.tokens),
            now,
        )

    async def history(self, player: str, after: str, most: int = PAGE) -> HistoryPage:
        results, following = await self._histories.page(player, after, most)
        return HistoryPage([self._result(each) for each in results], following)

    def _result(self, result: Result) -> ResultView:
        kept = self._clock.now() - result.finished_at < self._keep_matches
        shown = {name: value for name, value in asdict(result).items() if name != "accounts"}
        return ResultView(**shown, won=result.won, kept=kept)
