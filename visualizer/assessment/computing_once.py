"""Computing each part of a result once."""

import threading
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

Result = TypeVar("Result")


class Compute(Protocol):
    """Calls a function with its arguments, or recalls what that gave."""

    def __call__(self, function: Callable[..., Result], /, *arguments: Any) -> Result: ...


def remembering() -> Compute:
    """A thread that asks for what another is computing waits for it."""
    results: dict[tuple[Any, ...], Any] = {}
    under_way: dict[tuple[Any, ...], threading.Lock] = {}

    def compute(function: Callable[..., Any], /, *arguments: Any) -> Any:
        key = (function, *arguments)
        with under_way.setdefault(key, threading.Lock()):
            try:
                if key not in results:
                    results[key] = function(*arguments)
            finally:
                # A lock that stayed would keep a result from being sent to another process.
                under_way.pop(key, None)
        return results[key]

    return compute
