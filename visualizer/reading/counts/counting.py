"""Streaming one table into a tally."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from visualizer import limits
from visualizer.errors import InputError, with_value
from visualizer.model.arrays import Array
from visualizer.model.periods import grain_of
from visualizer.reading.cells.labels import canonical
from visualizer.reading.counts.blank_times import BlankTimes
from visualizer.reading.counts.cell_reader import CellReader, select
from visualizer.reading.counts.cube import Cube
from visualizer.reading.counts.entries import MOMENT, PERIOD, REGION, RUN, TYPE, Entries, label_of
from visualizer.reading.counts.guessing.steps import find_layout
from visualizer.reading.counts.keys import read_epsilon
from visualizer.reading.counts.layout import Layout
from visualizer.reading.counts.placing import Locator, Placer, key_columns
from visualizer.reading.counts.region_names import RegionNames
from visualizer.reading.counts.repeats import Repeats
from visualizer.reading.counts.span import Span, outside_text
from visualizer.reading.counts.tally import Identifiers, Tally, Vocabulary
from visualizer.reading.counts.totals import LeftOut, TotalRows, without_summed_columns
from visualizer.reading.options import DataOptions
from visualizer.reading.tables.table import Batch, Cells, InputTable
from visualizer.wording import examples


@dataclass(frozen=True)
class CountingRules:
    """How to count a table. A submission follows the truth's layout (`like`) and kind of period (`grain`).

    `locate(name, x, y)` gives the region of each point, or '' for one that is on no shape.
    `year` is that of times which name none, or 0 if it is not known.
    Without `with_people`, the person column may be absent, and is passed over if it is there.
    When it is `planned`, no row decides how another is read, and stray types are no sign of a wrong column.
    `sums` are left out. `with_entries` keeps the rows of counts as they were before adding up.
    `on_rows(rows, columns, places)` is told, for some rows' count columns, their run, region, period and perhaps type.
    """

    options: DataOptions
    like: Layout | None = None
    grain: str | None = None
    locate: Locator | None = None
    year: int = 0
    with_people: bool = True
    planned: bool = False
    sums: tuple[LeftOut, ...] = ()
    with_entries: bool = False
    on_rows: Callable[[Array, list[int], list[Array]], None] | None = None


def count_table(table: InputTable, rules: CountingRules) -> Tally:
    return _Counter(table, rules).run()


class _Counter:
    def __init__(self, table: InputTable, rules: CountingRules) -> None:
        options = rules.options
        self.table, self.rules = table, rules
        layout = find_layout(table, options, rules.like, with_people=rules.with_people)
        self.layout = layout = without_summed_columns(layout, rules.sums)
        self.cells = CellReader(table, options, [*layout.values, *layout.point, *layout.bins], planned=rules.planned)
        self.placer = Placer(self.cells, layout, options, like=rules.like, grain=rules.grain, locate=rules.locate)
        self.column_periods = self.placer.column_periods
        self.region_names = RegionNames(layout, asked=bool(options.region_name))
        self.epsilons: Vocabulary[float | None] = Vocabulary()
        self.regions, self.periods, self.types = (Vocabulary[str]() for _ in range(3))
        self.persons = Identifiers()
        self.cube = Cube(table.name)
        self.repeats = Repeats(table.name, layout)
        self.left_out: Counter[str] = Counter()
        self.totals = TotalRows(table, layout, rules.sums, planned=rules.planned, keep_sums=options.keep_sums)
        # A column that a submission alone adds over may hold sums that the ground truth cannot show.
        own_columns = rules.like and set(layout.titles(*layout.unused)) - set(rules.like.header)
        self.with_entries = bool(layout.values and (rules.with_entries or own_columns))
        self.key_columns = key_columns(layout) if self.with_entries else {}
        self.entries: list[Entries] = []
        self.blank_times = BlankTimes(self.cells)
        self.span = Span(table.name, options, rules.year)
        self.people: list[Array] = []
        self.rows_by_time: Counter[str] = Counter()
        self.rows = 0
        # Wide counts whose type is the time or the region are summed across their columns.
        self.by_column = layout.wide and not layout.types and not layout.time_as_type
        if self.by_column:
            self.types.add(layout.value_labels)
        if layout.person is not None and layout.values:
            raise InputError(f"{table.name}: `--person` needs records, and these are {layout.shape}. Leave it out.")

    def run(self) -> Tally:
        layout = self.layout
        roles = (layout.epsilon, layout.region, *layout.time, *layout.time_as_type, *layout.types, layout.person)
        read = (*roles, *self.totals.columns, *self.region_names.columns, *self.key_columns.values())
        labels = list(dict.fromkeys(column for column in read if column is not None))
        numbers = [*layout.values, *layout.point]
        for batch in self.table.batches(labels, numbers, points=self.cells.numbers.mark == "."):
            self.rows += len(batch.rows)
            kept = self.totals.without(batch)
            self.region_names.add(kept)
            for part in self.column_periods.split(kept) if self.column_periods else [kept]:
                self._count(part)
        self.blank_times.check(max(self.repeats.moments.ids, default=""))
        self._check_types(finished=not self.rules.planned)
        notices = self.repeats.check(list(self.epsilons.ids), list(self.regions.ids), list(self.types.ids))
        counts = self.cube.counts
        return Tally(
            name=self.table.name,
            layout=replace(layout, written=self._written()),
            epsilons=list(self.epsilons.ids),
            regions=list(self.regions.ids),
            periods=list(self.periods.ids),
            types=list(self.types.ids),
            counts=counts,
            present=self.repeats.present(counts.shape[:3]) if self.by_column else None,
            notices=self._notices() + notices,
            left_out=self.left_out,
            outside_span=0 if self.column_periods and counts.size else self.span.rows_outside,
            region_names=self.region_names.by_label(),
            entries=self.entries,
            moments=frozenset(self.repeats.moments.ids),
            rows_by_time=self.rows_by_time,
            people=(self.persons.spellings, np.concatenate(self.people, axis=1)) if self.people else None,
        )

    def _written(self) -> dict[str, str | int]:
        readers = (self.placer.time_reader, self.placer.type_time_reader)
        date_format = next((reader.date_format for reader in readers if reader and reader.date_format), None)
        shown = {"date_format": date_format, "decimal": self.cells.numbers.mark_name}
        return self.table.written | {name: value for name, value in shown.items() if value}

    def _count(self, batch: Batch) -> None:
        if not len(batch.rows):
            return None
        layout = self.layout
        zeros = np.zeros(len(batch.rows), np.int32)
        regions, written, periods, type_periods = self.placer.place(batch)
        if (outside := self.span.outside(written)) is not None:
            self._note_times(written, outside)
            return self._count(select(batch, ~outside))
        for cells, sources, what in (
            (regions, layout.point or (layout.region,), "region"),
            (periods, layout.time, "date"),
            (type_periods, layout.time_as_type, "date"),
        ):
            if "" in cells.texts:
                blank = np.array([not text for text in cells.texts])[cells.codes]
                self._leave_out(batch, blank, [column for column in sources if column is not None], what)
                return self._count(select(batch, ~blank))

        columns = self._value_columns(batch)
        if columns and not self.rules.like and (blank := self.blank_times.rows(batch, columns, written)).any():
            return self._count(select(batch, ~blank))
        self._note_times(written)
        values = self.cells.counts(batch, columns) if layout.values else None
        epsilons: list[float | None] = [None]
        epsilon_codes = zeros
        if layout.epsilon is not None:
            found, epsilon_codes = self.cells.each(batch, [layout.epsilon], read_epsilon)
            epsilons = list(found)
        places = [
            self.epsilons.add(epsilons).take(epsilon_codes) if layout.epsilon is not None else zeros,
            self.regions.add(regions.texts).take(regions.codes),
            self.periods.add(periods.texts).take(periods.codes),
        ]
        self.epsilons.add(epsilons)
        keys = {RUN: Cells(list(map(str, epsilons)), epsilon_codes), REGION: regions, MOMENT: written, PERIOD: periods}
        if not self.by_column:
            types = keys[TYPE] = self.placer.types(batch, type_periods)
            places.append(self.types.add(types.texts).take(types.codes))
            values = None if values is None else values.sum(axis=1, dtype=np.float64)
        self._check_types(finished=False)
        self.cube.grow((len(self.epsilons), len(self.regions), len(self.periods), len(self.types)))
        self.cube.add(places, values)
        if self.rules.on_rows:
            self.rules.on_rows(batch.rows, columns, places)
        if values is not None and self.with_entries:
            for key, column in self.key_columns.items():
                keys[key] = Cells(list(map(label_of, batch.labels[column].texts)), batch.labels[column].codes)
            self.entries.append(Entries.of(keys, values))
        if layout.values:
            self.repeats.add(batch.rows, places, written)
        if layout.person is not None:
            persons, codes = self.cells.each(batch, [layout.person], lambda texts: canonical(texts[0]))
            if "" in persons:
                row = batch.rows[np.argmax(np.array([not person for person in persons])[codes])]
                raise self.cells.fault(row, [layout.person], [""], "is blank. With `--person`, each record needs one.")
            self.people.append(np.stack([self.persons.add(persons)[codes], *places[1:]]))
        return None

    def _note_times(self, times: Cells, rows: Array | slice = slice(None)) -> None:
        if self.rules.planned or self.rules.grain == "week":
            numbers = np.bincount(times.codes[rows], minlength=len(times.texts))
            for time, number in zip(times.texts, numbers.tolist(), strict=True):
                if time and number:
                    self.rows_by_time[time] += number

    def _value_columns(self, batch: Batch) -> list[int]:
        return [column for column in self.layout.values if column in batch.numbers]

    def _leave_out(self, batch: Batch, blank: Array, columns: list[int], what: str) -> None:
        if self.layout.values and not self.layout.point:
            problem = f"is blank. Each row of counts needs its {what}: fill it in, or remove the row."
            raise self.cells.fault(batch.rows[np.argmax(blank)], columns, [""], problem)
        on_map = what == "region" and self.layout.point
        reason = "with no coordinates, or outside the boundaries" if on_map else f"with no {what}"
        counts = self.cells.counts(select(batch, blank), self._value_columns(batch)) if self.layout.values else blank
        self.left_out[reason] += round(counts.sum())

    def _check_types(self, *, finished: bool) -> None:
        distinct = len(self.types)
        unique = finished and not self.layout.values and distinct > max(0.8 * self.rows, 200)
        if distinct <= limits.TYPES and not unique:
            return
        titles = self.layout.titles(*self.layout.types, *self.layout.time_as_type)
        if not titles:
            raise InputError(
                f"{self.table.name}: {distinct:,} types are past the limit of {limits.TYPES:,}. Merge some."
            )
        raise InputError(
            f"{self.table.name}: {examples(titles)} has {distinct:,} different values in {self.rows:,} rows, too many "
            f"to make pies (the limit is {limits.TYPES:,}, and well under one a row). Bin it, as in "
            f"{with_value('--bin', titles[0] + '=10')}, or choose another `--type`."
        )

    def _notices(self) -> list[str]:
        own = [*self.totals.notices, *self.cells.notices]
        if self.column_periods and self.span.rows_outside:
            own.append(f"left out the counts {outside_text(self.rules.options)}.")
        if self.placer.type_reader.unbinned:
            own.append(
                f"not numbers, so kept as types beside the bins: {examples(sorted(self.placer.type_reader.unbinned))}."
            )
        days = sum(grain_of(moment) == "day" for moment in self.repeats.moments.ids)
        if self.layout.has_time and days > len(self.periods) and not self.rules.options.period and not self.rules.grain:
            own.append("added up the dated rows by month. Choose another period with `--period`.")
        assumed = self.placer.time_reader.assumptions if self.placer.time_reader else []
        return [*self.table.notices, *self.layout.notices, *assumed, *(f"{self.table.name}: {text}" for text in own)]
