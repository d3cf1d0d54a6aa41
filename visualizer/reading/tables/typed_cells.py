"""Typed Arrow columns as the text or the numbers that a CSV would hold.

No Python value is handed to Arrow here, since it would import pandas to check its type.
"""

from collections.abc import Callable
from datetime import datetime, timedelta, timezone
from decimal import Decimal
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from visualizer.model.arrays import Array
from visualizer.reading.tables.arrow_columns import as_numpy, from_numpy
from visualizer.reading.tables.table import Cells

_PER_MINUTE = {"s": 60, "ms": 60 * 10**3, "us": 60 * 10**6, "ns": 60 * 10**9}
_DAY_MINUTES = 1440
# Every zone's day begins on a quarter of an hour, so no finer time can change the date.
_CLOCK_MINUTES = 15


def spelled(column: pa.Array, spell: Callable[[Any], str]) -> Cells:
    """Finding the distinct values first leaves few to turn into text."""
    if pa.types.is_nested(column.type):
        return Cells.of("" if value is None else spell(value) for value in column.to_pylist())
    coded = column.dictionary_encode(null_encoding="encode")
    values = coded.dictionary.to_pylist()
    if spell is str and not coded.dictionary.null_count and pa.types.is_string(column.type):
        return Cells(values, as_numpy(coded.indices))
    distinct = Cells.of("" if value is None else spell(value) for value in values)
    codes = as_numpy(coded.indices)
    return Cells(distinct.texts, codes if len(distinct.texts) == len(values) else distinct.codes[codes])


def typed_cells(column: pa.Array, *, keep_clock: bool) -> Cells:
    """A timestamp gives its day and any offset from UTC. `keep_clock` adds what a change of zone needs."""
    if pa.types.is_dictionary(column.type):
        # polars keeps its categories as views, which Arrow cannot look up.
        is_view = pa.types.is_string_view(column.type.value_type)
        column = (column.dictionary.cast(pa.string()) if is_view else column.dictionary).take(column.indices)
    if pa.types.is_timestamp(column.type):
        if column.type.tz:
            return _zoned(column, _CLOCK_MINUTES if keep_clock else _DAY_MINUTES)
        column = column.cast(pa.date32(), safe=False)
    if pa.types.is_integer(column.type):
        return spelled(column, str)
    if pa.types.is_floating(column.type):
        return spelled(column.cast(pa.string()), _float_text)
    if pa.types.is_decimal(column.type):
        return spelled(column.cast(pa.string()), _decimal_text)
    try:
        return spelled(column.cast(pa.string()), str)
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
        return Cells.of("" if value is None else str(value) for value in column.to_pylist())


def typed_numbers(column: pa.Array) -> Array | None:
    """A numeric column, with NaN where it is blank. None for any other."""
    if pa.types.is_decimal(column.type):
        # Arrow's direct cast is not always the nearest float.
        column = column.cast(pa.string())
    elif not (pa.types.is_integer(column.type) or pa.types.is_floating(column.type)):
        return None
    numbers = as_numpy(column.cast(pa.float64(), safe=False))
    return np.where(_blanks(column), np.nan, numbers) if column.null_count else numbers


def _blanks(column: pa.Array) -> Array:
    return as_numpy(column.is_null().cast(pa.uint8())).astype(bool)


def _float_text(text: str) -> str:
    # Arrow writes a long code held as a float with an exponent.
    if "e" in text and (value := float(text)).is_integer() and abs(value) < 1e18:
        return str(int(value))
    return {"nan": "", "-0": "0"}.get(text, text)


def _decimal_text(text: str) -> str:
    plain = format(Decimal(text), "f")
    return plain.rstrip("0").rstrip(".") if "." in plain else plain


def _zoned(column: pa.Array, step: int) -> Cells:
    """Local times, rounded down to `step` minutes, with their offsets from UTC."""
    utc, local = (
        as_numpy(times.cast(pa.int64())) // _PER_MINUTE[column.type.unit]
        for times in (column, pc.local_timestamp(column))
    )
    # One number holds both the time and the offset, so that each distinct pair is written once.
    span, blank = 2 * _DAY_MINUTES, np.iinfo(np.int64).min
    pairs = np.where(_blanks(column), blank, local // step * span + local - utc + _DAY_MINUTES)

    def text(pair: int) -> str:
        if pair == blank:
            return ""
        steps, offset = divmod(pair, span)
        zone = timezone(timedelta(minutes=offset - _DAY_MINUTES))
        return (datetime(1970, 1, 1, tzinfo=zone) + timedelta(minutes=steps * step)).isoformat()

    return spelled(from_numpy(pairs), text)
