"""The challenge's parameters.json: which regions, periods and types exist, and their names."""

import json
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from visualizer import limits
from visualizer.errors import CellError, InputError
from visualizer.model.axes import Axis
from visualizer.reading.cells.column_names import REGION_NAMES, TYPE_NAMES
from visualizer.reading.cells.dates import DateReader
from visualizer.reading.cells.labels import canonical, column_key
from visualizer.reading.cells.time_words import PARTS
from visualizer.reading.tables.encoding import read_text
from visualizer.reading.tables.sources import Source
from visualizer.wording import quoted


class Codebook(NamedTuple):
    regions: Axis
    periods: tuple[str, ...]
    types: Axis
    notices: tuple[str, ...] = ()


def read_codebook(
    path: str, region: str | None = None, kind: str | None = None, encoding: str | None = None
) -> Codebook:
    """`region` and `kind` are the data's column names, for a schema that does not use familiar ones."""
    notices: list[str] = []
    text = read_text(Source(Path(path), path), limits.SETTINGS_BYTES, encoding, notices)
    try:
        content = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}: this is not valid JSON ({error.msg}). Correct it.") from None
    except (RecursionError, ValueError):
        raise InputError(f"{path}: this is not a codebook. Give the challenge's parameters.json.") from None
    schema = _entry(path, content, "schema", ["schema"], dict)
    regions = _entry(path, schema, "schema.neighborhood", [region or "region", *REGION_NAMES], list)
    types = _entry(path, schema, "schema.incident_type", [kind or "type", *TYPE_NAMES], list)
    periods = _entry(path, schema, "schema.periods", ["periods"], list)
    labels = [_period(path, number, entry) for number, entry in enumerate(periods, 1)]
    _check_distinct(path, "periods", labels)
    return Codebook(_axis(path, "region", regions), tuple(labels), _axis(path, "type", types), tuple(notices))


def _lowered(holder: Any) -> dict[str, Any]:
    return {column_key(key): value for key, value in holder.items()} if isinstance(holder, dict) else {}


def _entry(path: str, holder: Any, title: str, keys: list[str], kind: type) -> Any:
    entries = _lowered(holder)
    value = next((entries[key] for key in map(column_key, keys) if key in entries), None)
    if not value or not isinstance(value, kind):
        wanted = "an object" if kind is dict else "a list with at least one entry"
        raise InputError(f"{path}: the key {title!r} is missing or empty. Add it, as {wanted}.")
    return value


def _text(value: Any) -> str:
    return canonical(str(value)) if isinstance(value, str | int | float) and not isinstance(value, bool) else ""


def _axis(path: str, noun: str, entries: list[Any]) -> Axis:
    codes = [_text(_lowered(entry).get("code")) for entry in entries]
    if "" in codes:
        raise InputError(f"{path}: {noun} {codes.index('') + 1} in the list has no 'code'. Add one.")
    _check_distinct(path, f"{noun} codes", codes)
    names = [_text(_lowered(entry).get("name")) or code for entry, code in zip(entries, codes, strict=True)]
    return Axis(noun, tuple(codes), tuple(names))


def _period(path: str, number: int, entry: Any) -> str:
    parts = {key: _text(value) for key, value in _lowered(entry).items() if key in PARTS} or {"period": _text(entry)}
    try:
        label = DateReader(list(parts), None, lambda: None).read(list(parts.values()))
    except (CellError, KeyError, StopIteration):
        label = ""
    if not label:
        raise InputError(
            f"{path}: entry {number} of 'periods', {quoted(json.dumps(entry))}, is not a period. "
            'Write it like {"year": 2019, "month": 1}.'
        )
    return label


def _check_distinct(path: str, title: str, labels: list[str]) -> None:
    if twice := [label for label, times in Counter(labels).items() if times > 1]:
        raise InputError(f"{path}: {quoted(twice[0])} stands twice among the {title}. Remove one.")
