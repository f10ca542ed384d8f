"""The shape of each event, read from the engine's function that makes it (`dicehall_engine/events.py`)."""

import inspect
from collections import defaultdict
from functools import reduce
from operator import or_
from typing import Annotated, Any, Literal, NotRequired, TypedDict, get_type_hints

from msgspec import Meta

from dicehall_engine import GAMES, events
from dicehall_engine.plugins import events_of
from dicehall_engine.record import CHOICES
from dicehall_server.wire.marks import Known
from dicehall_server.wire.shapes import Place

Decider = Annotated[
    Literal["bot", "timeout", "auto"],
    Meta(title="Decider", description="Who made a decision, when no person did."),
]

_REFINED: dict[str, dict[str, object]] = {
    "started": {"positions": list[Place]},
    "no_move": {"reason": Annotated[str, Known(("needs_six", "overshoot", "blocked", "three_sixes"))]},
    "extra_roll": {"reason": Annotated[str, Known(("six", "capture", "home"))]},
    **{name: {"by": NotRequired[Decider]} for name in ("rolled", *CHOICES)},
}


def _fields_by_name() -> dict[str, list[dict[str, Any]]]:
    """Games may each have an event of the same name, as both have `moved`."""
    kinds: list[Any] = [kind for kind in vars(events).values() if inspect.isfunction(kind)]
    kinds += [kind for game in GAMES.values() for kind in events_of(game)]
    found = defaultdict(list)
    for kind in kinds:
        hints = get_type_hints(kind, localns={"Event": dict})
        hints.pop("return", None)
        found[kind.__name__].append({name.rstrip("_"): hint for name, hint in hints.items()})
    return found


def _shape(name: str, variants: list[dict[str, Any]]) -> Any:
    fields: dict[str, object] = {"type": Literal[name]}
    for field, hint in reduce(or_, variants).items():
        fields[field] = hint if all(field in each for each in variants) else NotRequired[hint]
    title = name.title().replace("_", "") + "Event"
    return TypedDict(title, fields | _REFINED.get(name, {}))  # type: ignore[operator]


GameEvent: Any = Annotated[
    reduce(or_, (_shape(*each) for each in _fields_by_name().items())), Meta(title="GameEvent")
]
