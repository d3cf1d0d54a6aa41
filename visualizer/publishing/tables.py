"""The three CSV files of a release."""

import csv
import io
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from visualizer.mechanisms.measurements import Measurements
from visualizer.model.arrays import Array
from visualizer.model.axes import Axis
from visualizer.publishing.release import Columns, Labels, Release
from visualizer.writing import as_text

_ROWS_AT_ONCE = 2**18


def totals_columns(release: Release) -> Columns:
    region, period = np.indices(release.totals.shape, np.int32).reshape(2, -1)
    return {
        "region": Labels(release.regions.labels, region),
        "period": Labels(release.periods.labels, period),
        **release.total_estimates.columns,
        "region_name": Labels(release.regions.names, region),
    }


def measurements_columns(release: Release, step: int, measured: Measurements) -> Columns:
    """A region or a type is left blank where the measurement sums them all."""

    def labels(axis: Axis, length: int, codes: Array) -> Labels:
        return Labels(axis.labels if length == len(axis) else [""], codes)

    region, last, kind = np.nonzero(measured.ends)
    first = measured.firsts[region, last, kind]
    return {
        "step": Labels([str(step)], same := np.zeros(len(first), np.int32)),
        "region": labels(release.regions, measured.values.shape[0], region),
        "since": Labels(release.periods.labels, first),
        "until": Labels(release.periods.labels, last),
        "type": labels(release.types, measured.values.shape[2], kind),
        "value": measured.values[region, first, kind],
        "scale": Labels([repr(measured.scale)], same),
        "least_weight": Labels([repr(float(measured.least_weight))], same),
    }


def release_tables(release: Release) -> dict[str, list[Columns]]:
    """For each file, its rows in one or more parts."""
    steps = [measurements_columns(release, step, each) for step, each in enumerate(release.measurements, 1)]
    return {"counts.csv": [release.columns()], "totals.csv": [totals_columns(release)], "measurements.csv": steps}


def as_csv(tables: Sequence[Columns]) -> bytes:
    """Arrow joins the cells, many times faster than the csv module. Its own writer would quote every label."""
    pieces = [(",".join(tables[0]) + "\n").encode()]
    for table in tables:
        columns = [
            pa.DictionaryArray.from_arrays(column.codes, [_cell(text) for text in column.texts])
            if isinstance(column, Labels)
            else pa.array(column)
            for column in table.values()
        ]
        for start in range(0, len(columns[0]), _ROWS_AT_ONCE):
            cells = [column.slice(start, _ROWS_AT_ONCE).cast(pa.string()) for column in columns]
            lines = pc.binary_join_element_wise(*cells, ",")
            pieces += [pc.binary_join(pa.ListArray.from_arrays([0, len(lines)], lines), "\n")[0].as_buffer(), b"\n"]
    return b"".join(pieces)


def _cell(text: str) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow([as_text(text)] if text else [])
    return line.getvalue()
