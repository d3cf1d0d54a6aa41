"""A package's names, loaded on first use, so that a command pays only for the libraries that it needs."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any


def from_its_home(package: str, homes: Mapping[str, Sequence[str]], name: str) -> Any:
    """`homes` has the names that each of the package's modules gives."""
    for home, names in homes.items():
        if name in names:
            return getattr(import_module(f"{package}.{home}"), name)
    raise AttributeError(f"module {package!r} has no attribute {name!r}")
