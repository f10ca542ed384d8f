"""Caches for pure functions, since MicroPython has no functools.lru_cache."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar

    Result = TypeVar("Result")


def remember(limit: int) -> Callable[[Callable[..., Result]], Callable[..., Result]]:
    """Keep the results for the `limit` newest sets of positional arguments."""

    def decorate(compute: Callable[..., Result]) -> Callable[..., Result]:
        results: dict[tuple[Any, ...], Result] = {}
        arrivals: list[tuple[Any, ...]] = []

        def recall(*key: Any) -> Result:
            result = results.get(key)
            if result is None:
                result = results[key] = compute(*key)
                arrivals.append(key)
                if len(arrivals) > limit:
                    results.pop(arrivals.pop(0), None)
            return result

        return recall

    return decorate


def while_in_use(make: Callable[..., Result]) -> Callable[..., Result]:
    """Give the same object for the same positional arguments, for as long as anything else holds it."""
    try:
        from weakref import WeakValueDictionary
    except ImportError:
        # MicroPython has one match at a time, and nothing to share.
        return make
    alive: WeakValueDictionary[tuple[Any, ...], Result] = WeakValueDictionary()

    def recall(*key: Any) -> Result:
        found = alive.get(key)
        return alive.setdefault(key, make(*key)) if found is None else found

    return recall
