"""Writing a submission as wide counts that read back under the options that read its truth."""

from pathlib import Path

import numpy as np

from visualizer.errors import InputError
from visualizer.model.arrays import Array, chunks
from visualizer.model.axes import natural_order
from visualizer.model.counts import Submission
from visualizer.model.periods import WHOLE, grain_of, year_of
from visualizer.model.reading import FileReading
from visualizer.reading.cells.labels import column_key
from visualizer.reading.cells.time_words import parts_named
from visualizer.reading.counts.layout import Layout
from visualizer.writing import as_text, names_parquet, whole_file, write_columns, write_csv


def key_columns(submission: Submission, layout: Layout | None) -> dict[str, Array]:
    """The region and time of each segment, under the truth's own column names."""
    truth = submission.truth
    columns = {}
    if truth.regions.labels != (WHOLE,):
        title = (*(layout.titles(layout.region) if layout else ()), truth.regions.noun)[0]
        columns[title] = np.array(truth.regions.labels, dtype=object)[truth.region_of]
    labels = truth.periods.labels
    titles: dict[str | None, str] = {"year": "year", "month": "month"}
    if layout:
        own = () if layout.period_columns else layout.titles(*layout.time)
        titles = dict(zip(parts_named(own), own, strict=True))
    if titles.keys() == {"year", "month"} and grain_of(labels[0]) == "month":
        columns[titles["year"]] = np.array([year_of(label) for label in labels])[truth.period_of]
        columns[titles["month"]] = np.array([int(label[-2:]) for label in labels])[truth.period_of]
    elif labels != (WHOLE,):
        title = next(iter(titles.values())) if len(titles) == 1 else "period"
        columns[title] = np.array(labels, dtype=object)[truth.period_of]
    if clash := [label for label in truth.types.labels if column_key(label) in map(column_key, ["epsilon", *columns])]:
        raise InputError(f"{truth.name}: the type {clash[0]!r} has a column's name. Rename one of them.")
    return columns


def submission_columns(submission: Submission, layout: Layout | None) -> dict[str, Array]:
    runs = submission.runs
    columns = {"epsilon": np.repeat([run.epsilon or np.nan for run in runs], len(runs[0].counts))}
    columns |= {title: np.tile(values, len(runs)) for title, values in key_columns(submission, layout).items()}
    return columns | dict(
        zip(submission.truth.types.labels, np.concatenate([run.counts for run in runs]).T, strict=True)
    )


def published_columns(submission: Submission, layout: Layout | None, reading: FileReading | None) -> dict[str, Array]:
    """Every run, with no label that only the ground truth has: wide if its file was, and else without its zeros."""
    runs, types = submission.runs, submission.truth.types
    counts = np.concatenate([run.counts for run in runs])
    keys = {title: np.tile(values, len(runs)) for title, values in key_columns(submission, layout).items()}
    if runs[0].epsilon is not None:
        keys = {"epsilon": np.repeat([run.epsilon or np.nan for run in runs], len(runs[0].counts))} | keys
    order = np.arange(len(types))
    if not submission.truth.fixed:
        # The types that the ground truth lacks were put last, which would tell that they have no records.
        order = np.array(sorted(order, key=lambda kind: natural_order(types.labels[kind])))
    named, filled = np.array([label in submission.own_types for label in types.labels]), counts.any(axis=0)
    if reading is None or reading.shape == "wide counts":
        kept = order[(filled | named | submission.truth.fixed)[order]]
        return keys | {types.labels[kind]: counts[:, kind] for kind in kept}
    written = counts != 0
    # A type with no count keeps one row, in a segment that is written anyway.
    written[np.flatnonzero(written.any(axis=1))[:1]] |= named & ~filled
    segments, places = np.nonzero(written[:, order])
    kinds = order[places]
    values = types.column_values or {"type": types.labels}
    return (
        {title: column[segments] for title, column in keys.items()}
        | {title: np.array(column, dtype=object)[kinds] for title, column in values.items()}
        | {reading.count or "count": counts[segments, kinds]}
    )


def check_submission_name(path: Path) -> None:
    if path.suffix.lower() in (".xlsx", ".gz", ".zip"):
        raise InputError(f"{path}: a submission is written as CSV or Parquet. End its name in .csv or .parquet.")


def write_submission(path: Path, submission: Submission, layout: Layout | None = None) -> None:
    check_submission_name(path)
    if names_parquet(path):
        write_columns(path, submission_columns(submission, layout))
        return
    keys, types, runs = key_columns(submission, layout), submission.truth.types.labels, submission.runs
    texts = [[as_text(value) for value in values.tolist()] for values in keys.values()]
    rows = (
        [run.epsilon, *(column[segment] for column in texts), *counts]
        for run in runs
        for part in chunks(run.counts)
        for segment, counts in enumerate(run.counts[part].tolist(), part.start)
    )
    with whole_file(path) as stream:
        write_csv(stream, ["epsilon", *keys, *types], rows)
