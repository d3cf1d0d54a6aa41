"""Declaring a setting once, and checking its value."""

import math
from dataclasses import field
from numbers import Real
from typing import Any

from visualizer.errors import InputError


def setting(default: Any, metavar: str, about: str, kind: type | None = None) -> Any:
    """A dataclass field that is also a command-line option and a config key. `kind` is the type of its values."""
    return field(default=default, metadata={"metavar": metavar, "help": about, "kind": kind or type(default)})


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def checked_number(name: str, value: object, low: float, high: float = math.inf) -> float:
    if isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value) and low <= float(value) <= high:
        return float(value)
    rule = f"from {low:g} to {high:g}" if high < math.inf else f"of {low:g} or more"
    raise InputError(f"`{flag(name)}` must be a number {rule}, not {value!r}.")


def checked_whole(name: str, value: object, low: int, high: float = math.inf) -> int:
    if (number := checked_number(name, value, low, high)) != int(number):
        raise InputError(f"`{flag(name)}` must be a whole number, not {value!r}.")
    return int(number)


def checked_max_records(value: object) -> int:
    return checked_whole("max_records", value, 1, 10**9)
