"""A series that grows: reading back what a folder has published, and joining the next periods to it."""

import csv
import io
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.csv

from visualizer.errors import InputError
from visualizer.mechanisms.measurements import Measurements, in_sequence
from visualizer.model.arrays import Array
from visualizer.model.axes import Axis, axis_of_periods
from visualizer.model.periods import days_of, period_name
from visualizer.publishing.record import checksum
from visualizer.publishing.release import Release
from visualizer.publishing.release_inputs import Outline, outline_of
from visualizer.reading.cells.time_bounds import read_bounds
from visualizer.reading.plans.file import toml_value
from visualizer.reading.plans.periods import period_on
from visualizer.reading.plans.plan import Plan
from visualizer.reading.plans.record import Record, read_record
from visualizer.reading.tables.release_files import RECORD
from visualizer.wording import examples
from visualizer.writing import as_text

_PUT_BACK = "Put back the copy that was published."
# The page and the statement speak of these for the whole series.
_FIXED_KEYS = ("every", "period", "mechanism", "epsilon", "max_records")


def read_series(folder: Path, plan: Plan) -> Release:
    """What the folder has published so far. The plan may differ from its own in wording, spellings and reading."""
    record = _read_record(folder)
    _check_same_method(folder, record.plan, plan)
    outline = outline_of(plan, *record.span)
    counts = _read_table(folder / "counts.csv", record, {"count": pa.int64()})
    published = np.zeros(outline.shape, np.int64)
    published[
        _positions(counts["region"], outline.regions, folder),
        _positions(counts["period"], outline.periods, folder),
        _positions(counts["type"], outline.types, folder),
    ] = counts["count"].to_numpy()
    numbers = {"step": pa.int64(), "value": pa.float64(), "scale": pa.float64(), "least_weight": pa.float64()}
    table = _read_table(folder / "measurements.csv", record, numbers)
    steps = table["step"].to_numpy()
    measurements = tuple(_measurements(table.filter(steps == step), outline) for step in np.unique(steps))
    return outline.release(published, measurements, record.content["total_epsilon"])


def _read_record(folder: Path) -> Record:
    record = read_record(folder)
    if record and not record.plan.every:
        raise InputError(
            f"{folder}: it holds a single release, and only a series can be added to. Start one in a new folder."
        )
    total, checksums = map((record.content if record else {}).get, ("total_epsilon", "sha256"))
    if not (record and isinstance(total, int | float) and isinstance(checksums, dict)):
        raise InputError(f"{folder / RECORD}: this is not a whole record of a release. {_PUT_BACK}")
    return record


def _check_same_method(folder: Path, own: Plan, plan: Plan) -> None:
    for key in _FIXED_KEYS:
        if (before := getattr(own, key)) != getattr(plan, key):
            raise InputError(
                f"{folder}: this series has {key} = {toml_value(before)}, and the plan has "
                f"{toml_value(getattr(plan, key))}. Give the series' own plan, or start a new series in another folder."
            )
    if bool(own.reading.person) != bool(plan.reading.person):
        raise InputError(
            f"{folder}: only one of this series and the plan has a 'person' column, so their guarantees differ. Give "
            "the series' own plan, or start a new series in another folder."
        )


def _read_table(path: Path, record: Record, numbers: dict[str, Any]) -> Any:
    if not path.is_file() or checksum(content := path.read_bytes()) != record.content["sha256"].get(path.name):
        raise InputError(f"{path}: it is missing, or has changed since it was published. {_PUT_BACK}")
    header = next(csv.reader([content[: content.index(b"\n")].decode()]))
    kinds = {title: numbers.get(title, pa.dictionary(pa.int32(), pa.string())) for title in header}
    return pyarrow.csv.read_csv(io.BytesIO(content), convert_options=pyarrow.csv.ConvertOptions(column_types=kinds))


def _positions(column: Any, axis: Axis, folder: Path | None = None) -> Array:
    """Where each row's label stands in the axis. With `folder`, the column must have just the axis's labels."""
    column = column.combine_chunks()
    own, wanted = column.dictionary.to_pylist(), {as_text(label): at for at, label in enumerate(axis.labels)}
    if folder and (differing := sorted(wanted.keys() ^ set(own))):
        raise InputError(
            f"{folder}: the plan and this series differ in their {axis.nouns}: {examples(differing)}. Every period of "
            "a series has the same ones. In the plan, put a new or renamed label in the group of one that is "
            "published, or start a new series in another folder."
        )
    # A blank stands for all, on an axis of length 1.
    return np.asarray(np.array([wanted.get(label, 0) for label in own])[column.indices.to_numpy()])


def _measurements(rows: Any, outline: Outline) -> Measurements:
    first = rows.slice(0, 1).to_pylist()[0]
    regions, periods, types = outline.shape
    values = np.zeros((regions if first["region"] else 1, periods, types if first["type"] else 1))
    starts = np.zeros(values.shape, bool)
    places = (
        _positions(rows["region"], outline.regions),
        _positions(rows["since"], outline.periods),
        _positions(rows["type"], outline.types),
    )
    values[places], starts[places] = rows["value"].to_numpy(), True
    return Measurements(values, starts, first["scale"], first["least_weight"])


def next_since(series: Release, since: str | None, until: str | None) -> str | None:
    """The first period to add, or None if the series already reaches `until`."""
    plan, last = series.plan, series.periods.labels[-1]
    days = days_of(last)
    assert days is not None and plan.every is not None
    following = period_on(days[1] + timedelta(days=1), plan.every)
    if not until or not (bounds := read_bounds(since, until, plan.reading.date_format)):
        raise InputError(
            f"Say how far to add with `--until`, as in `--until {following}`. An end that was taken from the data "
            "would show when it has records."
        )
    ends = [days_of(end.period, end.weeks) for end in bounds.ends]
    if since and (ends[0] is None or ends[0][0] > days[1] + timedelta(days=1)):
        raise InputError(
            f"The series ends with {period_name(last)}, so `--since {since}` would leave a gap. Leave `--since` out."
        )
    return None if ends[-1] and ends[-1][1] <= days[1] else following


def joined(earlier: Release, added: Release) -> Release:
    """The earlier counts and measurements are kept as they are, and so their ranges are too."""
    return replace(
        added,
        periods=axis_of_periods([*earlier.periods.labels, *added.periods.labels]),
        counts=np.concatenate([earlier.counts, added.counts], axis=1, dtype=np.int64),
        measurements=in_sequence([earlier.measurements, added.measurements]),
        span=(earlier.span[0], added.span[-1]),
    )
