"""Streaming one table into a tally."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from operator import not_

import numpy as np

from visualizer import limits
from visualizer.errors import CellError, InputError, with_value
from visualizer.model.arrays import Array
from visualizer.model.periods import coarsen, grain_of, period_name
from visualizer.questions import Choice, Question
from visualizer.reading.cells.labels import canonical
from visualizer.reading.counts.cell_reader import BLANK_COUNT, CellReader, combine, rows_where, select
from visualizer.reading.counts.entries import MOMENT, PERIOD, REGION, RUN, TYPE, Entries, label_of
from visualizer.reading.counts.guessing.steps import find_layout
from visualizer.reading.counts.layout import Layout
from visualizer.reading.counts.placing import Locator, Placer, key_columns
from visualizer.reading.counts.repeats import Repeats
from visualizer.reading.counts.tally import Tallier, Tally
from visualizer.reading.counts.times import Span, outside_text
from visualizer.reading.counts.totals import LeftOut, TotalRows, without_summed_columns
from visualizer.reading.options import DataOptions
from visualizer.reading.tables.table import Batch, Cells, InputTable
from visualizer.wording import examples


@dataclass(frozen=True, eq=False)
class CountingRules:
    """How to count a table. A submission follows the truth's layout (`like`) and kind of period (`grain`).

    `locate(name, x, y)` gives the region of each point, or '' for one that is on no shape.
    `year` is that of times which name none, or 0 if it is not known.
    Without `with_people`, the person column may be absent, and is passed over if it is there.
    When it is `planned`, no row decides how another is read, and stray types are no sign of a wrong column.
    With `by_month`, counts that have a month stay in it, although their period is longer.
    `role` is what messages call data that has no name of its own.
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
    by_month: bool = False
    role: str = "the ground truth"
    sums: tuple[LeftOut, ...] = ()
    with_entries: bool = False
    on_rows: Callable[[Array, list[int], list[Array]], None] | None = None


def count_table(table: InputTable, rules: CountingRules) -> Tally:
    return _Counter(table, rules).run()


def _epsilon(texts: tuple[str, ...]) -> float | None:
    with suppress(ValueError):
        if 0 < (epsilon := float(texts[0].replace(",", "."))) < math.inf:
            return epsilon
    raise CellError("is not an epsilon. Write a number above 0, or remove the column.")


class _Counter(Tallier):
    def __init__(self, table: InputTable, rules: CountingRules) -> None:
        self.table, self.rules, options = table, rules, rules.options
        layout = find_layout(table, options, rules.like, with_people=rules.with_people)
        self.layout = layout = without_summed_columns(layout, rules.sums)
        super().__init__(table.name, layout)
        self.cells = CellReader(table, options, [*layout.values, *layout.point, *layout.bins], rules.planned)
        self.placer = Placer(self.cells, layout, rules.like, rules.grain, rules.locate)
        self.repeats = Repeats(table.name, layout)
        self.totals = TotalRows(table, layout, rules.sums, planned=rules.planned, keep_sums=options.keep_sums)
        # A column that a submission alone adds over may hold sums that the ground truth cannot show.
        own_columns = rules.like and set(layout.titles(*layout.unused)) - set(rules.like.header)
        self.with_entries = bool(layout.values and (rules.with_entries or own_columns))
        self.key_columns = key_columns(layout) if self.with_entries else {}
        self.span = Span(table.name, options, rules.year)
        self.named_regions: dict[tuple[str, str], None] = {}
        # For each time with a row of blank counts, the error that it is unless the time is not yet due.
        self.blank_times: dict[str, InputError] = {}
        if layout.types_are_columns:
            self.axes[3].add(layout.value_labels)
        if layout.person is not None and layout.values:
            raise InputError(f"{table.name}: `--person` needs records, and these are {layout.shape}. Leave it out.")

    def run(self) -> Tally:
        layout, points = self.layout, self.cells.numbers.mark == "."
        roles = (layout.epsilon, layout.region, *layout.time, *layout.time_as_type, *layout.types, layout.person)
        read = (*roles, *self.totals.columns, layout.region_name, *self.key_columns.values())
        labels = list(dict.fromkeys(column for column in read if column is not None))
        for batch in self.table.batches(labels, [*layout.values, *layout.point], points=points):
            self.tally.rows += len(batch.rows)
            kept = self.totals.without(batch)
            if layout.region is not None and layout.region_name is not None and len(kept.rows):
                pairs, _ = combine([kept.labels[layout.region], kept.labels[layout.region_name]])
                self.named_regions |= {(canonical(a), canonical(b)): None for a, b in pairs if a.strip() and b.strip()}
            for part in self.placer.split(kept):
                self._count(part)
        self._check_blank_times()
        self._check_types(finished=not self.rules.planned)
        return self._described(self.finished())

    def _count(self, batch: Batch) -> None:
        if not len(batch.rows):
            return None
        layout, tally = self.layout, self.tally
        regions, written, periods, type_periods = self.placer.place(batch)
        if not all(map(self.span.holds, written.texts)):
            kept = rows_where(written, self.span.holds)
            tally.outside_span += int(np.count_nonzero(~kept))
            self._note_times(written, ~kept)
            return self._count(select(batch, kept))
        columns = [column for column in layout.values if column in batch.numbers]
        for cells, sources, what in (
            (regions, layout.point or (layout.region or 0,), "region"),
            (periods, layout.time, "date"),
            (type_periods, layout.time_as_type, "date"),
        ):
            if "" in cells.texts:
                blank = rows_where(cells, not_)
                self._leave_out(select(batch, blank), sources, columns, what)
                return self._count(select(batch, ~blank))
        if columns and not self.rules.like and (blank := self._blank_rows(batch, columns, written)).any():
            return self._count(select(batch, ~blank))
        self._note_times(written)
        if self.rules.by_month and columns and layout.has_time:
            pairs, codes = combine([written, periods])
            periods = Cells([coarsen(time, "month") or period for time, period in pairs], codes)
        values = self.cells.counts(batch, columns) if columns else None
        epsilons, runs = list[float | None]([None]), np.zeros(len(batch.rows), np.int32)
        if layout.epsilon is not None:
            epsilons, runs = self.cells.each(batch, [layout.epsilon], _epsilon)
        keys = {RUN: Cells(list(map(str, epsilons)), runs), REGION: regions, MOMENT: written, PERIOD: periods}
        places = [self.axes[0].add(epsilons).take(runs)]
        if not layout.types_are_columns:
            keys[TYPE] = self.placer.types(batch, type_periods)
            values = None if values is None else values.sum(axis=1, dtype=np.float64)
        for axis, key in zip(self.axes[1:], filter(keys.__contains__, (REGION, PERIOD, TYPE)), strict=False):
            places.append(axis.add(keys[key].texts).take(keys[key].codes))
        self._check_types(finished=False)
        self.cube.grow(tuple(map(len, self.axes)))
        self.cube.add(places, values)
        if self.rules.on_rows:
            self.rules.on_rows(batch.rows, columns, places)
        if values is not None and self.with_entries:
            for key, column in self.key_columns.items():
                keys[key] = Cells(list(map(label_of, batch.labels[column].texts)), batch.labels[column].codes)
            tally.entries.append(Entries.of(keys, values))
        if layout.values:
            self.repeats.add(batch.rows, places, written)
        if layout.person is not None and tally.people:
            cells = batch.labels[layout.person]
            is_plain = (joined := "".join(cells.texts)).isascii() and joined.isalnum()
            if "" in (persons := cells.texts if is_plain else list(map(canonical, cells.texts))):
                row = batch.rows[np.argmax(rows_where(Cells(persons, cells.codes), not_))]
                raise self.cells.fault(row, [layout.person], [""], "is blank. With `--person`, each record needs one.")
            tally.people.add(persons, cells.codes, places[1:])
        return None

    def _note_times(self, times: Cells, rows: Array | slice = slice(None)) -> None:
        if self.rules.planned or self.rules.grain == "week":
            numbers = np.bincount(times.codes[rows], minlength=len(times.texts))
            for time, number in zip(times.texts, numbers.tolist(), strict=True):
                if time and number:
                    self.tally.rows_by_time[time] += number

    def _leave_out(self, batch: Batch, blank: tuple[int, ...], counts: list[int], what: str) -> None:
        """These rows have nothing in the `blank` columns."""
        if counts and not self.layout.point:
            problem = f"is blank. Each row of counts needs its {what}: fill it in, or remove the row."
            raise self.cells.fault(batch.rows[0], blank, [""], problem)
        on_map = what == "region" and self.layout.point
        reason = "with no coordinates, or outside the boundaries" if on_map else f"with no {what}"
        self.tally.left_out[reason] += round(self.cells.counts(batch, counts).sum()) if counts else len(batch.rows)

    def _blank_rows(self, batch: Batch, columns: list[int], times: Cells) -> Array:
        """Those whose counts are all blank, as those of months not yet due are."""
        blank = np.ones(len(batch.rows), dtype=bool)
        for cells in map(batch.numbers.__getitem__, columns):
            blank &= rows_where(cells, lambda text: not text.strip()) if isinstance(cells, Cells) else np.isnan(cells)
            if not blank.any():
                return blank
        codes, firsts = np.unique(times.codes[blank], return_index=True)
        for row, code in sorted(zip(batch.rows[blank][firsts], codes, strict=True)):
            self.blank_times.setdefault(times.texts[code], self.cells.fault(row, columns[:1], [""], BLANK_COUNT))
        return blank

    def _check_blank_times(self) -> None:
        last = max(self.repeats.moments, default="")
        for time, error in self.blank_times.items():
            if time <= last or not grain_of(time) or not grain_of(last):
                raise error
        if self.blank_times:
            raise Question(
                f"{self.table.name}: all its counts after {period_name(last)} are blank. If there was nothing "
                "to count, write 0. Or are they not yet due?",
                [Choice({"until": last}, f"end with {period_name(last)}")],
            )

    def _check_types(self, *, finished: bool) -> None:
        name, distinct, rows = self.table.name, len(self.axes[3]), self.tally.rows
        if distinct <= limits.TYPES and not (finished and not self.layout.values and distinct > max(0.8 * rows, 200)):
            return
        if not (titles := self.layout.titles(*self.layout.types, *self.layout.time_as_type)):
            raise InputError(f"{name}: {distinct:,} types are past the limit of {limits.TYPES:,}. Merge some.")
        raise InputError(
            f"{name}: {examples(titles)} has {distinct:,} different values in {rows:,} rows, too many "
            f"to make pies (the limit is {limits.TYPES:,}, and well under one a row). Bin it, as in "
            f"{with_value('--bin', titles[0] + '=10')}, or choose another `--type`."
        )

    def _described(self, tally: Tally) -> Tally:
        """With all that reading found beside the counts."""
        layout, options = self.layout, self.rules.options
        repeats = self.repeats.check(tally.epsilons, tally.regions, tally.types)
        shown = {"date_format": self.placer.date_format, "decimal": self.cells.numbers.mark_name}
        tally.layout = replace(layout, written=self.table.written | {name: it for name, it in shown.items() if it})
        tally.present = self.repeats.present(tally.counts.shape[:3]) if layout.types_are_columns else None
        tally.moments, tally.descriptions = frozenset(self.repeats.moments), self.table.descriptions
        # A column that was not asked for only paired with the regions in a sample, so the whole table must agree.
        # A few regions may share a name, as counties in different states do, or have been renamed.
        names = dict(reversed(self.named_regions))
        if options.region_name or min(len(names), len(set(names.values())) * 1.8) >= 0.95 * len(self.named_regions):
            tally.region_names = names
        own = [*self.placer.notices, *self.totals.notices, *self.cells.notices]
        if layout.period_columns and tally.outside_span and tally.counts.size:
            tally.outside_span = 0
            own.append(f"left out the counts {outside_text(options)}.")
        days = sum(grain_of(moment) == "day" for moment in tally.moments)
        if layout.has_time and days > len(tally.periods) and not options.period and not self.rules.grain:
            own.append("added up the dated rows by month. Choose another period with `--period`.")
        tally.notices = [*self.table.notices, *layout.notices, *(f"{tally.name}: {text}" for text in own), *repeats]
        return tally
