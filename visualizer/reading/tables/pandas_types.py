"""What pandas leaves in a Parquet file's metadata, read without pandas, which is slow to load."""

import json
import re
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from typing import Any

import pyarrow as pa

Spelling = Callable[[Any], str]

_EPOCH = date(1970, 1, 1)
_WEEKDAYS = ("SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT")
_PER_DAY = {"D": 1, "h": 24, "min": 1440, "s": 86_400, "ms": 864 * 10**5, "us": 864 * 10**8, "ns": 864 * 10**11}
_OLD_UNITS = {"A": "Y", "H": "h", "T": "min", "S": "s", "L": "ms", "U": "us", "N": "ns"}


def saved_index(schema: pa.Schema) -> tuple[list[str], dict[str, range]]:
    """The columns that were the index, and any named index that was saved as only a start, a stop and a step."""
    levels = (schema.pandas_metadata or {}).get("index_columns", [])
    ranges = {
        str(level["name"]): range(level["start"], level["stop"], level["step"])
        for level in levels
        if isinstance(level, dict) and level["name"] is not None and str(level["name"]) not in schema.names
    }
    return [level for level in levels if level in schema.names], ranges


def spellings(schema: pa.Schema) -> dict[str, Spelling]:
    """How to write the stored values of each Period or Interval column."""
    found: dict[str, Spelling] = {}
    for field in schema:
        kind, details = _extension(field)
        if kind == b"pandas.period":
            found[field.name] = partial(_period_text, json.loads(details)["freq"])
        elif kind == b"pandas.interval":
            found[field.name] = partial(_interval_text, json.loads(details)["closed"])
    return found


def holds_dates(field: pa.Field) -> bool:
    return pa.types.is_timestamp(field.type) or _extension(field)[0] == b"pandas.period"


def _extension(field: pa.Field) -> tuple[bytes, bytes]:
    # Arrow knows pandas's types only once pandas has registered them.
    if isinstance(field.type, pa.ExtensionType):
        return field.type.extension_name.encode(), field.type.__arrow_ext_serialize__()
    metadata = field.metadata or {}
    return metadata.get(b"ARROW:extension:name", b""), metadata.get(b"ARROW:extension:metadata", b"")


def _period_text(frequency: str, ordinal: int) -> str:
    """A Period, which is stored as the number of its units since 1970. One shorter than a day gives its day."""
    unit, _, anchor = re.sub(r"^\d+", "", frequency).partition("-")
    unit = _OLD_UNITS.get(unit, unit)
    if unit == "Y":
        return str(1970 + ordinal)
    if unit == "Q":
        return f"{1970 + ordinal // 4}Q{ordinal % 4 + 1}"
    if unit == "M":
        return f"{1970 + ordinal // 12}-{ordinal % 12 + 1:02}"
    if unit == "W":
        last = ordinal * 7 + _WEEKDAYS.index(anchor or "SUN") - 4
        return f"{_day_text(last - 6)}/{_day_text(last)}"
    if unit == "B":
        weeks, weekday = divmod(ordinal + 3, 5)
        return _day_text(weeks * 7 + weekday - 3)
    return _day_text(ordinal // _PER_DAY[unit])


def _day_text(days: int) -> str:
    return (_EPOCH + timedelta(days=days)).isoformat()


def _interval_text(closed: str, ends: dict[str, object]) -> str:
    opening, closing = "[" if closed in ("left", "both") else "(", "]" if closed in ("right", "both") else ")"
    return f"{opening}{ends['left']}, {ends['right']}{closing}"
