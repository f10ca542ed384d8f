"""A bounded cache for pure functions, since MicroPython has no functools.lru_cache."""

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
