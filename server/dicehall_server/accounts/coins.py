"""The daily check-in, which is the only source of coins. Pure: the time is passed in."""

from msgspec import Struct
from msgspec.structs import replace

from dicehall_server.accounts.profiles import Profile
from dicehall_server.runtime.clock import DAY

REWARDS = (20, 25, 30, 35, 40, 45, 50)
"""For each day of a streak. The last goes on for as long as the streak does."""


class CheckIn(Struct, frozen=True):
    done: bool
    streak: int
    reward: int
    """What the next check-in gives, if the streak holds."""
    next_day_at: int
    rewards: tuple[int, ...] = REWARDS


def check_in_standing(profile: Profile, now: int) -> CheckIn:
    today = now // DAY
    streak = profile.streak if profile.checked_in_on >= today - 1 else 0
    # Not `==`: the process that gave the coins may have a clock that is ahead of this one's.
    done = profile.checked_in_on >= today
    return CheckIn(done, streak, REWARDS[min(streak, len(REWARDS) - 1)], (today + 1) * DAY)


def check_in(profile: Profile, now: int) -> Profile:
    standing = check_in_standing(profile, now)
    if standing.done:
        return profile
    coins = profile.coins + standing.reward
    return replace(profile, coins=coins, streak=standing.streak + 1, checked_in_on=now // DAY)
