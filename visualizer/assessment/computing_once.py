"""Computing each part of a result once."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

Result = TypeVar("Result")


class Compute(Protocol):
    """Calls a function with its arguments, or recalls what that gave."""

    def __call__(self, function: Callable[..., Result], /, *arguments: Any) -> Result: ...


def remembering() -> Compute:
    results: dict[tuple[Any, ...], Any] = {}

    def compute(function: Callable[..., Any], /, *arguments: Any) -> Any:
        if (key := (function, *arguments)) not in results:
            results[key] = function(*arguments)
        return results[key]

    return compute
