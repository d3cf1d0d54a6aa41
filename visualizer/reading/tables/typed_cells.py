"""Typed Arrow columns as the text or the numbers that a CSV would hold.

No Python value is handed to Arrow for a Parquet file, since it would import pandas to check its type.
"""

import re
from contextlib import suppress
from decimal import MAX_PREC, Context, Decimal
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from visualizer.model.arrays import Array
from visualizer.reading.tables.table import Cells


def typed_cells(column: pa.Array, *, keep_clock: bool) -> Cells:
    """A timestamp gives its day and any offset from UTC. `keep_clock` adds what a change of zone needs."""
    if getattr(column.type, "extension_name", "").startswith("pandas."):
        column = from_series(column.to_pandas())
    if pa.types.is_dictionary(column.type):
        # polars keeps its categories as views, which Arrow cannot look up.
        is_view = pa.types.is_string_view(column.type.value_type)
        column = (column.dictionary.cast(pa.string()) if is_view else column.dictionary).take(column.indices)
    if pa.types.is_timestamp(column.type):
        column = _zoned(column, keep_clock) if column.type.tz else column.cast(pa.date32(), safe=False)
    try:
        # Finding the distinct values first leaves few to turn into text.
        coded = column.dictionary_encode(null_encoding="encode")
        texts, codes = _texts(coded.dictionary), np.asarray(np.from_dlpack(coded.indices), np.int32)
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
        return Cells.of("" if value is None else str(value) for value in column.to_pylist())
    if pa.types.is_string(column.type) and not column.null_count:
        return Cells(texts, codes)
    distinct = Cells.of(text or "" for text in texts)
    return Cells(distinct.texts, distinct.codes[codes])


def typed_numbers(column: pa.Array) -> Array | None:
    """A numeric column, with NaN where it is blank. None for any other."""
    if pa.types.is_decimal(column.type):
        # Arrow's direct cast is not always the nearest float.
        column = column.cast(pa.string())
    elif not (pa.types.is_integer(column.type) or pa.types.is_floating(column.type)):
        return None
    numbers = pa.record_batch([column.cast(pa.float64(), safe=False)], ["numbers"])
    return np.ravel(numbers.to_tensor(null_to_nan=True).to_numpy())


def _texts(values: pa.Array) -> list[str]:
    """With None for a blank."""
    zoned = pa.types.is_timestamp(values.type)
    texts: list[str] = (pc.strftime(values, "%Y-%m-%dT%H:%M:%S%Ez") if zoned else values.cast(pa.string())).to_pylist()
    if pa.types.is_floating(values.type):
        return [text and _float_text(text) for text in texts]
    if pa.types.is_decimal(values.type):
        return [text and format(Decimal(text).normalize(Context(MAX_PREC)), "f") for text in texts]
    return texts


def _float_text(text: str) -> str:
    # Arrow writes a long code held as a float with an exponent.
    if "e" in text and (value := float(text)).is_integer() and abs(value) < 1e18:
        return str(int(value))
    return {"nan": "", "-0": "0"}.get(text, text)


def _zoned(column: pa.Array, keep_clock: bool) -> pa.Array:
    """Times rounded down to their local day, so that few are distinct."""
    if keep_clock:
        # Every zone's day begins on a quarter of an hour, so no finer time can change the date.
        quarters = pc.floor_temporal(column.cast(pa.timestamp(column.type.unit)), 15, "minute")
        return quarters.cast(pa.timestamp("s", column.type.tz))
    days = pc.local_timestamp(column).cast(pa.date32(), safe=False).cast(pa.timestamp("s"))
    return pc.assume_timezone(days, column.type.tz, ambiguous="earliest", nonexistent="latest")


def from_series(series: Any) -> pa.Array:
    import pandas as pd

    # Arrow would put all of an object column's times into the first one's zone.
    if pd.api.types.infer_dtype(series) not in ("period", "interval", "categorical", "datetime"):
        with suppress(pa.ArrowException, TypeError, OverflowError):
            return pa.array(series, from_pandas=True)
    texts = (series if series.dtype == object else series.astype("category")).map(_printed, na_action="ignore")
    return pa.array(texts.astype(object), pa.string(), from_pandas=True)


def _printed(value: object) -> str:
    """A value as pandas prints it. But a Period within a day gives the day, and a fiscal one says that it is."""
    if not (frequency := getattr(value, "freqstr", "")):
        return str(value)
    is_fiscal = re.fullmatch(r"\d*[QY]-(?!DEC)\w+", frequency)
    return f"FY{value}".replace("Q", "-Q") if is_fiscal else str(value).split()[0]
