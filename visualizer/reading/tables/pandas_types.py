"""What pandas leaves in a Parquet file's metadata. pandas is slow to load, so only periods load it."""

import json
import re
from collections.abc import Callable
from functools import partial
from typing import Any

import pyarrow as pa

Spelling = Callable[[Any], str]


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


def _extension(field: pa.Field) -> tuple[bytes, bytes]:
    # Arrow knows pandas's types only once pandas has registered them.
    if isinstance(field.type, pa.ExtensionType):
        return field.type.extension_name.encode(), field.type.__arrow_ext_serialize__()
    metadata = field.metadata or {}
    return metadata.get(b"ARROW:extension:name", b""), metadata.get(b"ARROW:extension:metadata", b"")


def _period_text(frequency: str, ordinal: int) -> str:
    import pandas as pd

    return value_text(pd.Period(ordinal=ordinal, freq=frequency))


def value_text(value: object) -> str:
    """A value as pandas prints it. But a Period within a day gives the day, and a fiscal one says that it is."""
    if not (frequency := getattr(value, "freqstr", "")):
        return str(value)
    is_fiscal = re.fullmatch(r"\d*[QY]-(?!DEC)\w+", frequency)
    return f"FY{value}".replace("Q", "-Q") if is_fiscal else str(value).split()[0]


def _interval_text(closed: str, ends: dict[str, object]) -> str:
    opening, closing = "[" if closed in ("left", "both") else "(", "]" if closed in ("right", "both") else ")"
    return f"{opening}{ends['left']}, {ends['right']}{closing}"
