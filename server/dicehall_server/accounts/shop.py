"""Cosmetics, which are all that coins buy. Pure: each function gives the next profile, or a Refusal."""

from msgspec import Struct
from msgspec.structs import replace

from dicehall_engine import Refusal
from dicehall_server.accounts.profiles import Profile

FREE = {"die": "ivory", "token": "pawn", "board": "meadow"}
_PRICES = {
    "die": {"ruby": 20, "jade": 45, "midnight": 90, "gold": 200},
    "token": {"gem": 20, "orb": 60, "crown": 120, "rocket": 160},
    "board": {"ocean": 40, "sunset": 70, "candy": 100, "paper": 140},
}


class Item(Struct, frozen=True):
    id: str
    kind: str
    style: str
    price: int


ITEMS = {
    f"{kind}-{style}": Item(f"{kind}-{style}", kind, style, price)
    for kind, prices in _PRICES.items()
    for style, price in prices.items()
}


def buy(profile: Profile, id: str) -> Profile:
    """The item is put to use at once. Buying it again changes nothing."""
    item = ITEMS.get(id)
    if item is None:
        raise Refusal("not_found", "The field `item` names nothing in the shop.")
    if id in profile.owned:
        return profile
    if profile.coins < item.price:
        raise Refusal("not_enough_coins", f"This costs {item.price} coins, and you have {profile.coins}.")
    paid = replace(profile, coins=profile.coins - item.price, owned=(*profile.owned, id))
    return use(paid, item.kind, item.style)


def use(profile: Profile, kind: str, style: str) -> Profile:
    styles = [FREE[kind], *_PRICES[kind]]
    if style not in styles:
        raise Refusal("bad_message", f"The field `look.{kind}` is one of {', '.join(styles)}.")
    if style != FREE[kind] and f"{kind}-{style}" not in profile.owned:
        raise Refusal("not_owned", f"The field `look.{kind}` names {style}, which you have not bought.")
    if kind == "board":
        return replace(profile, board=style)
    return replace(profile, look=replace(profile.look, **{kind: style}))
