"""Mending a published file. No ground truth is opened on the way."""

import os
from dataclasses import dataclass

import numpy as np

from visualizer import limits
from visualizer.errors import InputError
from visualizer.inputs import at_home
from visualizer.model.arrays import Columns
from visualizer.model.reading import FileReading
from visualizer.reading.config import read_config
from visualizer.reading.options import DataOptions
from visualizer.reading.tables.formats import Data
from visualizer.repairs.methods import AUTO, NONE, REPAIRS, PublishedCounts
from visualizer.repairs.published_table import PublishedTable
from visualizer.repairs.words import cannot_take_sentence, outcome_sentence
from visualizer.settings import checked_max_records
from visualizer.wording import listed, quoted


@dataclass(frozen=True, eq=False)
class Improved:
    """The table as text, of which `numeric` columns hold numbers. `outcomes` has a sentence for each run."""

    columns: Columns
    numeric: tuple[str, ...]
    reading: FileReading
    notices: list[str]
    outcomes: list[str]
    changed: bool
    same_rows: bool

    def typed_columns(self) -> Columns:
        """For formats that tell numbers from text. A column with a withheld count, such as <5, stays text."""
        columns = dict(self.columns)
        for title in self.numeric:
            try:
                values = columns[title].astype(float)
            except ValueError:
                continue
            columns[title] = values.astype(np.int64) if (values % 1 == 0).all() else values
        return columns


def check_not_truth(data: Data, config: str | os.PathLike[str] | None) -> None:
    truth = read_config(config).truth if config else None
    if truth and isinstance(data, str | os.PathLike) and at_home(truth).resolve() == at_home(data).resolve():
        raise InputError(f"{data}: {config} names this as the ground truth. Give the published file.")


def improve_table(data: Data, options: DataOptions, repair: str, max_records: int | None) -> Improved:
    if repair not in (names := [AUTO, *REPAIRS, NONE]):
        raise InputError(f"{quoted(str(repair))} is not a repair. The choices for `--repair` are {listed(names)}.")
    if max_records is not None:
        checked_max_records(max_records)
    table = PublishedTable.read(data, options)
    tally = table.tally
    limits.check_cells(tally.name, tally.counts.shape, fractional=True)
    counts, changed, outcomes = tally.counts.astype(float), np.zeros(len(tally.epsilons), bool), []
    for at in sorted(range(len(changed)), key=lambda run: tally.epsilons[run] or 0):
        epsilon = tally.epsilons[at] or options.stated_epsilon
        present = np.ones(counts.shape[1:3], bool) if tally.present is None else tally.present[at]
        published = PublishedCounts.at(tally.counts[at], present, epsilon, max_records)
        chosen = published.default if repair == AUTO else repair
        if not published.can_take(chosen):
            raise InputError(f"{tally.name}: {cannot_take_sentence(chosen, epsilon, max_records)}")
        counts[at], changed[at] = published.repaired(chosen), chosen != NONE
        totals = float(tally.counts[at].sum(dtype=float)), float(counts[at].sum())
        outcomes.append(outcome_sentence(epsilon, published.diagnosis, chosen, *totals))
    columns, notices = table.with_counts(counts, changed)
    if options.rescale:
        notices.append("`--rescale` needs the ground truth, so it was not used.")
    numeric = tally.layout.titles(tally.layout.epsilon, *tally.layout.values)
    reading = tally.reading(tally.counts)
    same_rows = len(next(iter(columns.values()))) == table.rows_read == tally.rows
    notices = [*tally.all_notices(), *notices]
    return Improved(columns, numeric, reading, notices, outcomes, bool(changed.any()), same_rows)
