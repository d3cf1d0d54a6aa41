"""How to read the files. Each option's name, default and help stand here alone."""

import csv
import io
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, fields
from datetime import date
from string import punctuation
from typing import Any

from visualizer.checks import checked_names
from visualizer.errors import InputError
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.model.periods import GRAINS, MONTHS
from visualizer.reading.cells.bins import parse_bins
from visualizer.settings import checked_number, flag, setting
from visualizer.wording import listed

NONE = "none"
FILE_OPTIONS = ("codebook", "boundaries", "aliases", "labels", "group_regions", "group_types", "plan", "facts")
SEPARATOR_NAMES = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|"}
# How a file is written. Reading finds these out where they are not given, and a plan pins them.
WRITING_OPTIONS = ("encoding", "separator", "header_row", "date_format", "decimal")
# The answers to --running-totals for totals that start again each year, by their first month.
YEAR_STARTS = ("yearly", *(month.lower() for month in MONTHS[1:]))
_CHOICES = {
    "running_totals": ("yes", "no", *YEAR_STARTS),
    "period": GRAINS,
    "decimal": ("point", "comma"),
    "suppressed": ("zero", "middle"),
}
# Options that are given once for each value. The other lists have commas between their values.
REPEATED_OPTIONS = ("bin", "where")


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
    crs: str | None = setting(None, "CRS", "Coordinate system of `--point`, and of shapes that declare none.")
    aliases: str | None = setting(None, "FILE", "A table of two columns: name in the data, name on the map.")
    date_format: str | None = setting(None, "FORMAT", "How dates are written, such as %d/%m/%Y or iso.")
    decimal: str | None = setting(None, "point|comma", "The decimal mark, where 1.234 could be read two ways.")
    encoding: str | None = setting(None, "NAME", "The text encoding, such as cp1251, if the guess is wrong.")
    separator: str | None = setting(None, "NAME", "What parts the values: comma, semicolon, tab, pipe or a sign.")
    header_row: int | str | None = setting(None, "N|none", "The row that has the columns' names, counted from 1.")
    sheet: str | None = setting(None, "NAME", "The workbook sheet to read.")
    clip_negatives: bool = setting(False, "", "Raise negative counts to 0 instead of refusing them.")
    submission_count: str | None = setting(None, "COL", "The submission's count column, where it is not the truth's.")
    columns: tuple[str, ...] = setting((), "PATTERN[,PATTERN]", "Which columns of a wide file are record types.")
    suffixes: tuple[str, ...] = setting((), "_TRUE,_PUBLISHED", "One wide file holds both sides, by these endings.")
    where: tuple[str, ...] = setting((), "COL=A,B|COL!=A,B", "Keep or drop rows. Also COL<5, COL>=2021 and COL=A*.")
    since: str | None = setting(None, "PERIOD", "The first period to keep.")
    until: str | None = setting(None, "PERIOD", "The last period to keep.")
    suppressed: str | None = setting(None, "zero|middle", "How to read withheld counts, such as <5, 1-9 or *.")
    time_zone: str | None = setting(None, "NAME", "The zone in which dates are grouped, such as Europe/Paris.")
    layer: str | None = setting(None, "NAME", "The layer of the boundary file.")
    region_name: str | None = setting(None, "COL", "The column, or the shapes' field, that has the regions' names.")
    labels: str | None = setting(None, "FILE", "A table of names for the codes in any column.")
    facts: str | None = setting(None, "FILE", "A table by region, such as population, to group or divide counts by.")
    stated_epsilon: float | None = setting(None, "E", "The epsilon of a submission that has no such column.", float)
    rescale: bool = setting(False, "", "Scale a sample or a synthetic file to the ground truth's total.")
    group_regions: str | None = setting(
        None, "FIELD_OR_FILE", "Merge regions by a field of the shapes, or by a table: region, group."
    )
    group_types: str | None = setting(None, "FILE", "Merge record types by a table: type, group.")
    plan: str | None = setting(None, "FILE", "Read and group the data as this plan does, to score a release.")
    keep_sums: bool = setting(False, "", "Keep rows and columns that are sums of the others.")
    running_totals: str | None = setting(None, "yes|no|yearly|MONTH", "Whether each count includes the earlier ones.")
    accept: tuple[str, ...] = setting((), "CHECK[,CHECK]", "Go on although this check fails, if you know better.")

    def __post_init__(self) -> None:
        for item in fields(self):
            object.__setattr__(self, item.name, _tidy(item.name, getattr(self, item.name), item.default))
        for name, allowed in _CHOICES.items():
            if value := getattr(self, name):
                if value.lower() not in allowed:
                    raise InputError(f"`{flag(name)}` must be one of {', '.join(allowed)}, not {value!r}.")
                object.__setattr__(self, name, value.lower())
        object.__setattr__(self, "accept", checked_names(self.accept))
        if self.point and len(self.point) != 2:
            raise InputError(f"`--point` takes two columns, X,Y (longitude first), not {listed(self.point)}.")
        if self.suffixes and len(self.suffixes) != 2:
            raise InputError("`--suffixes` takes two different endings: the ground truth's, then the submission's.")
        try:
            "".encode(self.encoding or "utf-8")
        except (LookupError, ValueError):
            raise InputError(f"`--encoding {self.encoding!r}` is not known. Try utf-8 or cp1252.") from None
        parse_bins(self.bin)

    @property
    def has_running_totals(self) -> bool:
        return self.running_totals not in (None, "no")

    def given(self) -> dict[str, Any]:
        """The options that differ from their defaults."""
        return {item.name: value for item in fields(self) if (value := getattr(self, item.name))}

    def files(self) -> dict[str, str]:
        """The options that name a file."""
        return {name: value for name, value in self.given().items() if names_file(name, value)}


def names_file(option: str, value: object) -> bool:
    """--group-regions is told from a field by its spelling alone, so that it means the same in every folder."""
    if option == "group_regions":
        return bool(re.search(r"[/\\]|\.(csv|tsv|tab|txt|xlsx?|parquet|gz|zip)\s*$", str(value), re.IGNORECASE))
    return option in FILE_OPTIONS


def is_crs_code(text: str) -> bool:
    """Any other way to write a projection can load a file."""
    return bool(re.fullmatch(r"\s*((EPSG|ESRI):)?\d+\s*", text, re.IGNORECASE))


def _tidy(name: str, value: Any, default: Any) -> Any:
    """Accept the spellings that are natural in Python, TOML and a shell."""
    if value is None:
        return default
    if name == "bin" and isinstance(value, dict):
        edges = {column: rule if isinstance(rule, list | tuple) else [rule] for column, rule in value.items()}
        value = [f"{column}={','.join(map(str, rule))}" for column, rule in edges.items()]
    if name == "separator":
        return _separator_name(value)
    if name == "header_row":
        return _row_number(value)
    if name == "stated_epsilon":
        return checked_number(name, value, 1e-6, 1e9)
    if isinstance(default, bool):
        if isinstance(value, bool):
            return value
        raise InputError(f"`{flag(name)}` must be true or false, not {value!r}.")
    if isinstance(default, tuple):
        if isinstance(value, str):
            value = [value] if name in REPEATED_OPTIONS else split_list(value)
        if isinstance(value, list | tuple) and all(isinstance(part, str) for part in value):
            return tuple(dict.fromkeys(part.strip() for part in value if part.strip()))
    elif isinstance(value, str | os.PathLike) or (
        name in ("crs", "sheet", "since", "until") and type(value) in (int, date)
    ):
        return str(value).strip() or None
    raise InputError(f"`{flag(name)}` must be text, not {value!r}.")


def _separator_name(value: object) -> str | None:
    """A usual separator goes by its name, which is safe in a shell and plain in a plan."""
    if isinstance(value, str):
        names = {sign: name for name, sign in SEPARATOR_NAMES.items()} | {"\\t": "tab"}
        name = names.get(value) or names.get(value.strip()) or value.strip().lower()
        if not value or name in SEPARATOR_NAMES or (len(name) == 1 and name in punctuation and name != '"'):
            return name or None
    raise InputError(f"`--separator` must be {', '.join(SEPARATOR_NAMES)} or one sign such as ~, not {value!r}.")


def _row_number(value: object) -> int | str | None:
    if (text := str(value).strip().lower()) == NONE:
        return NONE
    if text and not re.fullmatch(r"[1-9][0-9]{0,5}", text):
        raise InputError(f"`--header-row` must be a row's number, counted from 1, or none, not {value!r}.")
    return int(text) if text else None


def split_list(text: str) -> list[str]:
    """Values with commas between. One that holds a comma stands in double quotes, as in CSV."""
    return next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True), [])


def join_list(values: Sequence[str]) -> str:
    """The reverse of `split_list`."""
    text = io.StringIO()
    csv.writer(text, lineterminator="").writerow(values)
    return text.getvalue()


def split_settings(settings: dict[str, Any]) -> tuple[DataOptions, Parameters]:
    """Sort keywords into data options and metric parameters."""
    data, metric = ({item.name for item in fields(kind)} for kind in (DataOptions, Parameters))
    if unknown := sorted(settings.keys() - data - metric):
        raise InputError(f"{unknown[0]!r} is not an option. The options are: {', '.join(sorted(data | metric))}.")
    options = DataOptions(**{name: value for name, value in settings.items() if name in data})
    return options, Parameters(**{name: settings[name] for name in metric if settings.get(name) is not None})


def numbers(option: str, text: str) -> list[float]:
    """A list such as 1,2,10: distinct numbers above 0."""
    try:
        values = [float(part) for part in text.split(",")]
    except ValueError:
        values = [0]
    if not all(0 < value < float("inf") for value in values) or len(set(values)) < len(values):
        raise InputError(f"`{option}` takes different numbers above 0, with commas between, not {text!r}.")
    return values
