"""The ledger: what each release has spent. It is a TOML file in the plan's folder, and holds nothing confidential."""

import os
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from datetime import date
from pathlib import Path
from typing import Any

from visualizer.errors import InputError
from visualizer.protected_places import LEDGER_FILE
from visualizer.reading.cells.labels import column_key
from visualizer.reading.config import read_toml
from visualizer.reading.plans.file import toml_value
from visualizer.writing import whole_file

VERSION = 1
_HEADING = (
    "# What each release by a plan in this folder has spent. Slicewise adds it up, and refuses to repeat a period.\n"
    "# Keep this file with the plan. It holds no records, counts or labels.\n"
)


@dataclass(frozen=True)
class Spending:
    """One draw of noise.

    Data is known by its name and its columns. A checksum would miss every later export of the same records, and
    would itself tell about them. `since` and `until` are the first and the last period, or "all" with no time column.
    Weeks are given by their days.
    """

    made_on: date
    data: str
    columns: tuple[str, ...]
    since: str
    until: str
    epsilon: float
    folder: str

    def may_be_of(self, data: str, header: Sequence[str]) -> bool:
        """Whether data has the same name, or every column that this release read."""
        return bool(data and data == self.data) or set(map(column_key, self.columns)) <= set(map(column_key, header))


def read_ledger(folder: str | os.PathLike[str]) -> list[Spending]:
    """A folder with no ledger has an empty one. A damaged one is refused, since epsilon would be forgotten."""
    path = Path(folder, LEDGER_FILE)
    if not path.exists():
        return []
    content = read_toml(path)
    if type(version := content.pop("version", None)) is not int or version != VERSION:
        newer = type(version) is int and version > VERSION
        fix = "Upgrade Slicewise." if newer else "Put back a whole copy of it."
        raise InputError(f"{path}: its version is {version!r}, and this Slicewise reads version {VERSION}. {fix}")
    entries = content.pop("release", [])
    if content or not isinstance(entries, list):
        raise InputError(f"{path}: it must hold only 'version' and [[release]] entries. Take the rest out.")
    return [_spending(entry, f"{path}, release {number}") for number, entry in enumerate(entries, 1)]


def _spending(entry: Any, place: str) -> Spending:
    keys = [item.name for item in fields(Spending)]
    if not isinstance(entry, dict) or entry.keys() != set(keys):
        raise InputError(f"{place}: it must have just these keys: {', '.join(keys)}. Mend it.")
    texts = isinstance(entry["columns"], list) and all(isinstance(title, str) for title in entry["columns"])
    rules = {
        "made_on": (type(entry["made_on"]) is date, "a date with no quotes, such as 2024-07-01"),
        "columns": (texts, "a list of titles in quotes"),
        "epsilon": (type(entry["epsilon"]) in (int, float) and 0 < entry["epsilon"] < 1e18, "a number above 0"),
    }
    for key in keys:
        holds, wanted = rules.get(key, (isinstance(entry[key], str), "text in quotes"))
        if not holds:
            raise InputError(f"{place}: {key!r} must be {wanted}, not {entry[key]!r}. Mend it.")
    entry["columns"] = tuple(entry["columns"])
    return Spending(**entry)


def add_to_ledger(path: Path, spending: Spending) -> None:
    """The text that is there stays as it is, with any remarks that a person has added."""
    before = path.read_bytes() if path.exists() else f"{_HEADING}version = {VERSION}\n".encode()
    lines = ["", "[[release]]", *(f"{key} = {toml_value(value)}" for key, value in asdict(spending).items()), ""]
    with whole_file(path) as stream:
        stream.write(before + "\n".join(lines).encode())
        stream.flush()
        os.fsync(stream.fileno())
