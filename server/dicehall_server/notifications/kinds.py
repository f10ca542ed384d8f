"""What a notification can be about, and its words in each language."""

import tomllib
from importlib.resources import files
from typing import Literal

from msgspec import Struct

from dicehall_server.runtime.clock import DAY, HOUR, MINUTE

Topic = Literal["turns", "friends", "rooms", "players"]
"""What a player turns on or off."""


class Kind(Struct, frozen=True):
    """`name` is its key in words.toml. On a device, a notification replaces the last one of its kind."""

    name: str
    topic: Topic
    lasts: int
    """Milliseconds after which it is no longer worth delivering."""


YOUR_TURN = Kind("your_turn", "turns", 3 * DAY)
MATCH_OVER = Kind("match_over", "turns", DAY)
TOURNAMENT = Kind("tournament", "turns", 10 * MINUTE)
FRIEND_REQUEST = Kind("friend_request", "friends", 3 * DAY)
NEW_FRIEND = Kind("new_friend", "friends", DAY)
CHALLENGE = Kind("challenge", "friends", 10 * MINUTE)
SLOW_CHALLENGE = Kind("slow_challenge", "friends", 3 * DAY)
CHALLENGE_RETURNED = Kind("challenge_returned", "friends", CHALLENGE.lasts)
CHALLENGE_ACCEPTED = Kind("challenge_accepted", "friends", DAY)
CHALLENGE_DECLINED = Kind("challenge_declined", "friends", HOUR)
ROOM_OPENED = Kind("room_opened", "rooms", 30 * MINUTE)
PLAYER_WAITING = Kind("player_waiting", "players", 2 * MINUTE)

_WORDS = tomllib.loads((files(__package__) / "words.toml").read_text("utf-8"))
LANGUAGES = tuple(_WORDS)


def sentence(kind: Kind, language: str, name: str, game: str) -> str:
    words = _WORDS[language]
    text: str = words[kind.name]
    # The marks keep a name in one direction from reordering a sentence in the other.
    return text.format(name=f"\u2068{name}\u2069", game=words["games"].get(game, game))
