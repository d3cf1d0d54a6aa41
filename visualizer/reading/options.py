"""How to read the files. Each option's name, default and help stand here alone."""

import codecs
import os
from dataclasses import dataclass, fields
from typing import Any

from visualizer.errors import InputError
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.model.periods import GRAINS
from visualizer.reading.cells.bins import parse_bins
from visualizer.settings import flag, setting
from visualizer.wording import listed

NONE = "none"
FILE_OPTIONS = ("codebook", "boundaries", "aliases")
_LIST_OPTIONS = ("time", "type", "point")


@dataclass(frozen=True)
class DataOptions:
    """What the columns mean and where the map is. A column that is not named is guessed from the header."""

    codebook: str | None = setting(None, "FILE", "The challenge's parameters.json: codes, names, periods.")
    region: str | None = setting(None, "COL", "The region column, or 'none'.")
    time: tuple[str, ...] = setting((), "COL[,COL]", "A date column, year and month columns, or 'none'.")
    period: str | None = setting(None, "|".join(GRAINS), "Group time by this. Dates go by month otherwise.")
    type: tuple[str, ...] = setting((), "COL[,COL]", "The columns whose values make the record type.")
    count: str | None = setting(None, "COL", "The count column, or 'none' when each row is one record.")
    person: str | None = setting(None, "COL", "The column that says whose record a row is.")
    bin: tuple[str, ...] = setting((), "COL=WIDTH|EDGES", "Bin a type column: AGE=5 or AGE=0,18,65.")
    boundaries: str | None = setting(None, "FILE", "The regions' shapes.")
    boundary_key: str | None = setting(None, "FIELD", "The shapes' field that holds the region.")
    point: tuple[str, ...] = setting((), "X,Y", "Coordinate columns: find each record's region on the map.")
    crs: str | None = setting(None, "CRS", "Coordinate system of --point, and of shapes that declare none.")
    aliases: str | None = setting(None, "FILE", "A table of two columns: name in the data, name on the map.")
    date_format: str | None = setting(None, "FORMAT", "How dates are written, such as %d/%m/%Y.")
    decimal: str | None = setting(None, "point|comma", "The decimal mark, where 1.234 could be read two ways.")
    encoding: str | None = setting(None, "NAME", "The text encoding, such as cp1251, if the guess is wrong.")
    sheet: str | None = setting(None, "NAME", "The workbook sheet to read.")
    clip_negatives: bool = setting(False, "", "Raise negative counts to 0 instead of refusing them.")

    def __post_init__(self) -> None:
        for item in fields(self):
            object.__setattr__(self, item.name, _tidy(item.name, getattr(self, item.name), item.default))
        for name, allowed in (("period", GRAINS), ("decimal", ("point", "comma"))):
            if value := getattr(self, name):
                if value.lower() not in allowed:
                    raise InputError(f"{flag(name)} must be one of {', '.join(allowed)}, not {value!r}.")
                object.__setattr__(self, name, value.lower())
        if self.point and len(self.point) != 2:
            raise InputError(f"--point takes two columns, X,Y (longitude first), not {listed(self.point)}.")
        if self.encoding:
            try:
                "".encode(self.encoding)
                codecs.lookup(self.encoding)
            except (LookupError, ValueError):
                raise InputError(f"--encoding {self.encoding!r} is not known. Try utf-8 or cp1252.") from None
        parse_bins(self.bin)

    def given(self) -> dict[str, Any]:
        """The options that differ from their defaults."""
        return {item.name: value for item in fields(self) if (value := getattr(self, item.name))}


def _tidy(name: str, value: Any, default: Any) -> Any:
    """Accept the spellings that are natural in Python, TOML and a shell."""
    if value is None:
        return default
    if name == "bin" and isinstance(value, dict):
        value = [
            f"{column}={','.join(map(str, rule)) if isinstance(rule, list | tuple) else rule}"
            for column, rule in value.items()
        ]
    if isinstance(default, bool):
        if isinstance(value, bool):
            return value
        raise InputError(f"{flag(name)} must be true or false, not {value!r}.")
    if isinstance(default, tuple):
        if isinstance(value, str):
            value = value.split(",") if name in _LIST_OPTIONS else [value]
        if isinstance(value, list | tuple) and all(isinstance(part, str) for part in value):
            return tuple(dict.fromkeys(part.strip() for part in value if part.strip()))
    elif isinstance(value, str | os.PathLike) or (name in ("crs", "sheet") and type(value) is int):
        return str(value).strip() or None
    raise InputError(f"{flag(name)} must be text, not {value!r}.")


def split_settings(settings: dict[str, Any]) -> tuple[DataOptions, Parameters]:
    """Sort keywords into data options and metric parameters."""
    data, metric = ({item.name for item in fields(kind)} for kind in (DataOptions, Parameters))
    if unknown := sorted(settings.keys() - data - metric):
        raise InputError(f"{unknown[0]!r} is not an option. The options are: {', '.join(sorted(data | metric))}.")
    given = {name: value for name, value in settings.items() if value is not None}
    return (
        DataOptions(**{name: value for name, value in given.items() if name in data}),
        Parameters(**{name: value for name, value in given.items() if name in metric}),
    )


def numbers(option: str, text: str) -> list[float]:
    """A list such as 1,2,10: distinct numbers above 0."""
    try:
        values = [float(part) for part in text.split(",")]
    except ValueError:
        values = [0]
    if not all(0 < value < float("inf") for value in values) or len(set(values)) < len(values):
        raise InputError(f"{option} takes different numbers above 0, with commas between, not {text!r}.")
    return values
