"""The choices that a host makes before a match, and how they are checked."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dicehall_engine.game import Refusal

if TYPE_CHECKING:
    from typing import Any, Final

    from dicehall_engine.game import Json

    Options = dict[str, Any]
else:
    Options = dict

LONGEST_QUOTE = 40


class Option:
    """One choice. The first of `public` is the default; `house` values are not for public queues.

    One that was `added` after its game's release is left out of the settled options while it has its default.
    Queues and records that do not use it then stay as earlier releases know them.
    """

    def __init__(
        self, name: str, public: tuple[Any, ...], house: tuple[Any, ...] = (), added: bool = False
    ) -> None:
        self.name: Final = name
        self.added: Final = added
        self.public: Final = public
        self.values: Final = public + house
        self.default: Final = public[0]

    def check(self, value: object, house_rules: bool) -> None:
        # Python holds 1 equal to True and 4.0 to 4; the wire does not.
        if type(value) is not type(self.default) or value not in self.values:
            allowed = ", ".join([quote(each) for each in self.values])
            raise bad_options(f"Option {self.name} is one of {allowed}, not {quote(value)}.")
        if not house_rules and value not in self.public:
            raise bad_options(
                f"Option {self.name} = {quote(value)} is a house rule, for private rooms and offline play."
            )

    def describe(self) -> Json:
        return {"values": list(self.values), "default": self.default, "public": list(self.public)}


TWO_TO_FOUR = Option("players", (2, 3, 4))


def bad_options(message: str, reason: Json | None = None) -> Refusal:
    return Refusal("bad_options", message, reason)


def quote(value: object) -> str:
    """A value as its sender wrote it, short enough for a message."""
    if value is None:
        return "null"
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, str):
        return '"' + value[:LONGEST_QUOTE] + ('..."' if len(value) > LONGEST_QUOTE else '"')
    if isinstance(value, (int, float)):
        return "a number that large" if abs(value) >= 1e9 else str(value)
    return "an object" if isinstance(value, dict) else "a list"


def with_defaults(offered: tuple[Option, ...], chosen: Options) -> Options:
    return {option.name: chosen.get(option.name, option.default) for option in offered}


def _check_size(sizes: Option, players: int, house_rules: bool) -> None:
    allowed = sizes.values if house_rules else sizes.public
    if type(players) is not int or players not in allowed:
        *fewer, most = [str(size) for size in sorted(allowed)]
        listed = f"{', '.join(fewer)} or {most}" if fewer else most
        private = type(players) is int and players in sizes.values
        hint = " That many can play in a private room or offline." if private else ""
        raise bad_options(f"A table has {listed} players, not {quote(players)}.{hint}")


def settle(
    offered: tuple[Option, ...],
    players: int,
    chosen: Options,
    house_rules: bool,
    also: tuple[str, ...] = (),
    sizes: Option = TWO_TO_FOUR,
) -> Options:
    """Check the table's size and each option on its own. Names in `also` are left to the caller."""
    _check_size(sizes, players, house_rules)
    if not isinstance(chosen, dict):
        raise bad_options(f"Options are an object of names and values, not {quote(chosen)}.")
    names = [option.name for option in offered] + list(also)
    for name in chosen:
        if name not in names:
            raise bad_options(f"This game has no option {quote(name)}. It has {', '.join(names)}.")
    settled = with_defaults(offered, chosen)
    for option in offered:
        option.check(settled[option.name], house_rules)
        if option.added and settled[option.name] == option.default:
            del settled[option.name]
    return settled
