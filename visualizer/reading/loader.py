"""Reading a ground truth, and then any number of submissions against it."""

import glob
import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from visualizer.checks import CheckError
from visualizer.cluster import Scheduler
from visualizer.errors import InputError, MissingColumnError
from visualizer.model.counts import GroundTruth, Submission
from visualizer.model.grouping import Grouping
from visualizer.model.periods import GRAINS, grain_of, only_year
from visualizer.model.regrouping import Regrouper
from visualizer.questions import Question
from visualizer.reading.cells.date_styles import WEEK_CHOICES, WEEKS
from visualizer.reading.cells.labels import column_key
from visualizer.reading.codebook import Codebook, read_codebook
from visualizer.reading.counts import released
from visualizer.reading.counts.aligning import build_truth
from visualizer.reading.counts.both_sides import check_sides_differ
from visualizer.reading.counts.counting import CountingRules
from visualizer.reading.counts.layout import Layout
from visualizer.reading.counts.running import NOT_FOR_A_RELEASE
from visualizer.reading.counts.submissions import adjusted, build_submission, narrow, truth_at_its_level
from visualizer.reading.counts.tally import Tally
from visualizer.reading.counts.times import Span
from visualizer.reading.counts.totals import LeftOut
from visualizer.reading.counts.where import Condition
from visualizer.reading.naming import with_names
from visualizer.reading.options import NONE, DataOptions
from visualizer.reading.tables.formats import Data
from visualizer.reading.tables.sources import TABLE_SUFFIXES
from visualizer.reading.tallying import tally_of, tally_without_sums
from visualizer.wording import listed, quoted

if TYPE_CHECKING:
    from visualizer.reading.geo.boundaries import Boundaries
    from visualizer.reading.plans.plan import Plan


@dataclass(frozen=True, eq=False)
class Loader:
    """A ground truth, with what is needed to read submissions the same way.

    With a `scheduler`, data in several files is counted on that Dask cluster. `grouping` is what the options ask
    for, and is not yet applied to `truth`. `by_month` keeps the months of submissions beside their longer periods.
    """

    truth: GroundTruth
    options: DataOptions
    layout: Layout | None = None
    boundaries: "Boundaries | None" = None
    scheduler: Scheduler | None = None
    grouping: Grouping = field(default_factory=Grouping)
    group_notices: tuple[str, ...] = ()
    plan: "Plan | None" = None
    sums: tuple[LeftOut, ...] = ()
    by_month: bool = False

    @classmethod
    def read(
        cls, truth: Data, options: DataOptions, scheduler: Scheduler | None = None, *, with_people: bool = True
    ) -> "Loader":
        if options.plan:
            return cls._by_plan(truth, options.plan, options, scheduler)
        boundaries = boundaries_for_points(options)
        kind = options.type[0] if options.type else None
        codebook = read_codebook(options.codebook, options.region, kind, options.encoding) if options.codebook else None
        year = only_year(codebook.periods if codebook else ())
        rules = replace(_counting_rules(options, boundaries), year=year, with_people=with_people)
        tally, sums = tally_without_sums(truth, rules, scheduler)
        conditions = list(map(Condition.parse, options.where))
        if codebook:
            tally.notices += codebook.notices
            dropped = [*conditions, *(each.condition for each in sums if each.title)]
            codebook = _narrowed(codebook, tally.layout, dropped, Span(tally.name, options, year))
        for condition in conditions:
            # A column such as epsilon may be in the submissions alone.
            if condition.column_in(tally.layout.header) is None:
                tally.note(condition.without_column)
        named = with_names(build_truth(tally, codebook), tally, options)
        return cls(named, options, tally.layout, boundaries, scheduler, sums=sums)

    @classmethod
    def _by_plan(cls, truth: Data, location: str, options: DataOptions, scheduler: Scheduler | None) -> "Loader":
        from visualizer.reading.plans.fitting import planned_truth
        from visualizer.reading.plans.periods import periods_to_score
        from visualizer.reading.plans.pins import with_plan
        from visualizer.reading.plans.record import plan_at

        plan, options = plan_at(location), with_plan(options, with_files=False)
        periods, boundaries = periods_to_score(plan, options), boundaries_for_points(options)
        tally = planned_tally(truth, options, boundaries, scheduler)
        counted = planned_truth(tally, plan, periods)
        named = with_names(counted, tally, options) if options.labels or options.region_name else counted
        return cls(named, options, tally.layout, boundaries, scheduler, plan=plan)

    def _check_weeks(self, tally: Tally) -> None:
        """Dates can be put in the other side's weeks only once it is known how those are numbered."""
        ours, theirs = (side and side.written.get("date_format") == WEEKS for side in (self.layout, tally.layout))
        dated = any(grain_of(time) == "day" for time in (*tally.rows_by_time, *tally.layout.value_labels))
        if (ours and dated) or (theirs and not ours and self.options.period):
            weekly, other = (self.truth.name, tally.name) if ours else (tally.name, self.truth.name)
            raise Question(f"{weekly}: how are its weeks numbered? {other} must be counted in the same.", WEEK_CHOICES)

    def options_for_a_plan(self) -> DataOptions:
        """A plan leaves nothing out by arithmetic, which one record could change, so it names the sums."""
        if self.options.has_running_totals:
            raise InputError(NOT_FOR_A_RELEASE)
        options = replace(self.options, where=(*self.options.where, *(s.condition.text for s in self.sums if s.title)))
        if self.layout and any(not each.title for each in self.sums):
            return replace(options, columns=tuple(map(glob.escape, self.layout.value_labels)))
        return options

    def submission(self, data: Data, name: str | None = None) -> Submission:
        tally, options = self._tally_of_submission(data), self.options
        if released.is_released(tally.layout.header):
            released.note_unreleased(tally, self.truth)
        else:
            narrow(tally, self.layout or tally.layout, list(map(Condition.parse, options.where)))
        shapes = {side.shape for side in (tally.layout, self.layout) if side}
        if options.count not in (None, NONE) and "long counts" not in shapes:
            raise InputError(
                f"{tally.name}: neither it nor {self.truth.name} has a {options.count!r} column. "
                "Add it, or change `--count`."
            )
        truth = truth_at_its_level(tally, self.truth, self.grouping)
        if self.plan:
            from visualizer.reading.plans.fitting import catch_unlisted, check_release_fits
            from visualizer.reading.plans.record import read_record

            if released.has_released_columns(tally.layout.header):
                check_release_fits(tally, truth, self.plan, options)
                plan = record.plan if (record := read_record(data)) else self.plan
                options = replace(options, stated_epsilon=options.stated_epsilon or plan.epsilon)
            else:
                catch_unlisted(tally, truth.types, self.plan)
        submission = build_submission(name or short_name(data), tally, truth)
        check_sides_differ(submission, data, tally.name, tally.layout, options)
        return adjusted(submission, tally, options)

    def _tally_of_submission(self, data: Data) -> Tally:
        periods = self.truth.periods
        grain, year = periods.noun if periods.noun in GRAINS else None, only_year(periods.labels)
        rules = replace(_counting_rules(self.options, self.boundaries), by_month=self.by_month)
        rules = replace(rules, role="the submission", like=self.layout, grain=grain, year=year, sums=self.sums)
        # A ground truth in the form of a release needs no plan to match one.
        lacks_plan = not self.plan and not (self.layout and released.has_released_columns(self.layout.header))
        try:
            tally, _ = tally_without_sums(data, rules, self.scheduler)
        except InputError as error:
            if self.by_month:  # Its months may have been past the limit on cells.
                return replace(self, by_month=False)._tally_of_submission(data)
            if isinstance(error, CheckError) or not (lacks_plan and released.released_periods(data)):
                raise
            raise released.needs_its_plan(str(data)) from error
        if grain == "week" and not self.options.date_format:
            self._check_weeks(tally)
        if lacks_plan and released.has_released_columns(tally.layout.header):
            raise released.needs_its_plan(tally.name)
        return tally

    def submission_in_part(self, data: Data, name: str | None = None) -> Submission:
        """Like `submission`, but a table that has only some of the type columns is counted by those."""
        try:
            return self.submission(data, name)
        except MissingColumnError as error:
            columns, header = self.truth.types.column_values, set(map(column_key, error.header))
            kept = tuple(column for column in columns if column_key(column) in header)
            if not 0 < len(kept) < len(columns):
                raise
            absent = listed([quoted(column) for column in columns if column not in kept])
        truth = Regrouper(self.truth, Grouping(type_columns=kept)).truth
        options, grouping = replace(self.options, type=kept), replace(self.grouping, types=())
        part = replace(self, truth=truth, options=options, grouping=grouping).submission(data, name)
        notice = f"{part.name} lacks {absent}, so it is left out of the views that need that."
        return replace(part, notices=(notice, *part.notices))


def _narrowed(codebook: Codebook, layout: Layout, conditions: Sequence[Condition], span: Span) -> Codebook:
    """What was left out must not come back as empty segments, which any submission would get right."""
    regions, types = codebook.regions, codebook.types
    for condition in conditions:
        column = condition.column_in(layout.header)
        if column is not None and column == layout.region:
            regions = condition.narrowed(regions)
        elif (column,) == layout.types:
            types = condition.narrowed(types)
    return Codebook(regions, tuple(filter(span.touches, codebook.periods)) or codebook.periods, types)


def planned_tally(
    truth: Data, options: DataOptions, boundaries: "Boundaries | None", scheduler: Scheduler | None = None
) -> Tally:
    """A ground truth as a plan reads it, under the labels that it has."""
    return tally_of(truth, replace(_counting_rules(options, boundaries), planned=True, with_entries=True), scheduler)


def boundaries_for_points(options: DataOptions) -> "Boundaries | None":
    if not (options.point and options.boundaries):
        return None
    from visualizer.reading.geo.boundaries import given_boundaries

    return given_boundaries(options)


def _counting_rules(options: DataOptions, boundaries: "Boundaries | None") -> CountingRules:
    if boundaries is None:
        return CountingRules(options)
    from visualizer.reading.geo.points import PointLocator

    return CountingRules(options, locate=PointLocator(boundaries, options))


def short_name(data: Data) -> str:
    """'lap' for submissions/lap.csv.gz."""
    if not isinstance(data, str | os.PathLike):
        return "submission"
    path = Path(os.path.abspath(data))  # noqa: PTH100 - resolve() would give a link its target's name
    while path.suffix.lower() in (*TABLE_SUFFIXES, ".zip", ".txt"):
        path = path.with_suffix("")
    return path.name


def by_name(submissions: Sequence[Data]) -> dict[str, Data]:
    """Each submission under its file's name, numbered where two share one."""
    named: dict[str, Data] = {}
    for data in submissions:
        named[unused_name(short_name(data), list(named))] = data
    return named


def unused_name(name: str, taken: Sequence[str]) -> str:
    candidates = [name, *(f"{name} ({number})" for number in range(2, len(taken) + 2))]
    return next(candidate for candidate in candidates if candidate not in taken)
