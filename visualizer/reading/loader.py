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
from visualizer.model.axes import Axis, axis_of_periods
from visualizer.model.counts import GroundTruth, Submission
from visualizer.model.grouping import Grouping
from visualizer.model.periods import GRAINS, grain_of, year_of
from visualizer.model.regrouping import Regrouper
from visualizer.questions import Question
from visualizer.reading.cells.date_styles import WEEK_CHOICES, WEEKS
from visualizer.reading.cells.labels import column_key
from visualizer.reading.codebook import read_codebook
from visualizer.reading.counts.adjusting import rescaled, with_stated_epsilon
from visualizer.reading.counts.aligning import build_submission, build_truth
from visualizer.reading.counts.both_sides import check_sides_differ
from visualizer.reading.counts.counting import CountingRules
from visualizer.reading.counts.grouped import at_its_level
from visualizer.reading.counts.layout import Layout
from visualizer.reading.counts.narrowing import lacking_notice, narrowed_codebook, narrowed_submission
from visualizer.reading.counts.released import (
    has_released_columns,
    is_released,
    needs_its_plan,
    released_periods,
    unreleased_notices,
)
from visualizer.reading.counts.running import NOT_FOR_A_RELEASE
from visualizer.reading.counts.span import Span
from visualizer.reading.counts.tally import Tally
from visualizer.reading.counts.totals import LeftOut
from visualizer.reading.naming import with_names
from visualizer.reading.options import NONE, DataOptions
from visualizer.reading.tables.formats import Data
from visualizer.reading.tables.sources import TABLE_SUFFIXES
from visualizer.reading.tallying import conditions_of, tally_of, tally_without_sums
from visualizer.wording import listed, quoted

if TYPE_CHECKING:
    from visualizer.reading.geo.boundaries import Boundaries
    from visualizer.reading.plans.plan import Plan


@dataclass(frozen=True, eq=False)
class Loader:
    """A ground truth, with what is needed to read submissions the same way.

    With a `scheduler`, data in several files is counted on that Dask cluster. `grouping` is what the options ask
    for, and is not yet applied to `truth`.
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

    @classmethod
    def read(
        cls, truth: Data, options: DataOptions, scheduler: Scheduler | None = None, *, with_people: bool = True
    ) -> "Loader":
        if options.plan:
            from visualizer.reading.plans.record import plan_at
            from visualizer.reading.plans.scoring import periods_to_score, with_plan

            plan = plan_at(options.plan)
            options = with_plan(options, with_files=False)
            periods = periods_to_score(plan, options)
            return cls.by_plan(truth, plan, options, periods, scheduler=scheduler, with_people=with_people)
        boundaries = boundaries_for_points(options)
        kind = options.type[0] if options.type else None
        codebook = read_codebook(options.codebook, options.region, kind, options.encoding) if options.codebook else None
        year = _only_year(codebook.periods if codebook else ())
        rules = replace(_counting_rules(options, boundaries), year=year, with_people=with_people)
        tally, sums = tally_without_sums(truth, "the ground truth", rules, scheduler)
        conditions = conditions_of(options)
        if codebook:
            tally.notices += codebook.notices
            dropped = [*conditions, *(each.condition for each in sums if each.title)]
            codebook = narrowed_codebook(codebook, tally.layout, dropped, Span(tally.name, options, rules.year))
        # A column such as epsilon may be in the submissions alone.
        lacking = [condition for condition in conditions if condition.column_in(tally.layout.header) is None]
        tally.notices += [lacking_notice(tally.name, condition) for condition in lacking]
        named = with_names(build_truth(tally, codebook), tally, options)
        return cls(named, options, tally.layout, boundaries, scheduler, sums=sums)

    @classmethod
    def by_plan(
        cls,
        truth: Data,
        plan: "Plan",
        options: DataOptions,
        periods: Axis | None = None,
        *,
        scheduler: Scheduler | None = None,
        with_people: bool = True,
    ) -> "Loader":
        """A ground truth with just the plan's regions and types, in these periods or else in those that it has."""
        from visualizer.reading.plans.fitting import planned_truth

        boundaries = boundaries_for_points(options)
        tally = planned_tally(truth, options, boundaries, scheduler, with_people=with_people)
        counted = planned_truth(tally, plan, periods or axis_of_periods(tally.periods))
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
        if self.options.running_totals == "yes":
            raise InputError(NOT_FOR_A_RELEASE)
        options = replace(self.options, where=(*self.options.where, *(s.condition.text for s in self.sums if s.title)))
        if self.layout and any(not each.title for each in self.sums):
            return replace(options, columns=tuple(map(glob.escape, self.layout.value_labels)))
        return options

    def submission(self, data: Data, name: str | None = None) -> Submission:
        grain = self.truth.periods.noun if self.truth.periods.noun in GRAINS else None
        rules = replace(_counting_rules(self.options, self.boundaries), like=self.layout, grain=grain)
        rules = replace(rules, year=_only_year(self.truth.periods.labels), sums=self.sums)
        # A ground truth in the form of a release needs no plan to match one.
        lacks_plan = not self.plan and not (self.layout and has_released_columns(self.layout.header))
        try:
            tally, _ = tally_without_sums(data, "the submission", rules, self.scheduler)
        except InputError as error:
            if isinstance(error, CheckError) or not (lacks_plan and released_periods(data)):
                raise
            raise needs_its_plan(str(data)) from error
        if grain == "week" and not self.options.date_format:
            self._check_weeks(tally)
        if lacks_plan and has_released_columns(tally.layout.header):
            raise needs_its_plan(tally.name)
        if is_released(tally.layout.header):
            tally.notices += unreleased_notices(tally, self.truth)
        else:
            tally = narrowed_submission(tally, self.layout or tally.layout, conditions_of(self.options))
        count = self.options.count
        if (
            count
            and count != NONE
            and not any(side and side.shape == "long counts" for side in (tally.layout, self.layout))
        ):
            raise InputError(
                f"{tally.name}: neither it nor {self.truth.name} has a {count!r} column. Add it, or change `--count`."
            )
        tally, truth = at_its_level(tally, self.truth, self.grouping)
        planned = None
        if self.plan:
            from visualizer.reading.plans.fitting import check_release_fits, with_unlisted_caught
            from visualizer.reading.plans.record import read_record

            if has_released_columns(tally.layout.header):
                check_release_fits(tally, truth, self.plan, self.options)
                planned = (record.plan if (record := read_record(data)) else self.plan).epsilon
            else:
                tally = with_unlisted_caught(tally, truth.types, self.plan)
        submission = build_submission(name or short_name(data), tally, truth)
        check_sides_differ(submission, tally.name, tally.layout, self.options)
        if epsilon := self.options.stated_epsilon or planned:
            submission = with_stated_epsilon(submission, epsilon, tally.name)
        return rescaled(submission, tally.name) if self.options.rescale else submission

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


def planned_tally(
    truth: Data,
    options: DataOptions,
    boundaries: "Boundaries | None",
    scheduler: Scheduler | None = None,
    *,
    with_people: bool = True,
) -> Tally:
    """A ground truth as a plan reads it, under the labels that it has."""
    rules = replace(_counting_rules(options, boundaries), with_people=with_people, planned=True, with_entries=True)
    return tally_of(truth, "the ground truth", rules, scheduler)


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


def _only_year(periods: Sequence[str]) -> int:
    years = {year_of(label) for label in periods}
    return years.pop() if len(years) == 1 else 0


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
