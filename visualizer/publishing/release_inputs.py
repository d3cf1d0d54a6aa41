"""The confidential side of a release. All that can be refused is refused here, before any noise is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from visualizer.checks import CheckError
from visualizer.errors import InputError, respelled, with_value
from visualizer.mechanisms.maps import MECHANISMS
from visualizer.mechanisms.measurements import Measurements
from visualizer.mechanisms.privatizing import Privatizer
from visualizer.mechanisms.series import draw_starts, with_people_by_draw
from visualizer.model.arrays import Array
from visualizer.model.atlas import Atlas
from visualizer.model.axes import Axis
from visualizer.model.counts import GroundTruth
from visualizer.model.grouping import GroupedAxis, group_labels
from visualizer.model.periods import WHOLE, days_of, grain_of
from visualizer.model.regrouping import Regrouper
from visualizer.publishing.data_checks import failed_checks
from visualizer.publishing.plan_question import PlanQuestion
from visualizer.publishing.release import Release
from visualizer.publishing.statement import overlap, spent_on
from visualizer.questions import Question
from visualizer.reading.cells.labels import column_key
from visualizer.reading.counts.aligning import empty_truth
from visualizer.reading.counts.layout import Layout
from visualizer.reading.counts.running import NOT_FOR_A_RELEASE
from visualizer.reading.loader import Loader, boundaries_for_points, planned_tally
from visualizer.reading.options import DataOptions
from visualizer.reading.plans.fitting import planned_truth
from visualizer.reading.plans.periods import release_periods
from visualizer.reading.plans.pins import pinned
from visualizer.reading.plans.plan import READING_OPTIONS, Plan
from visualizer.reading.tables.changes import unchanged
from visualizer.reading.tables.formats import Data
from visualizer.settings import flag
from visualizer.wording import examples
from visualizer.workspace.map_attaching import attach_map


@dataclass(frozen=True, eq=False)
class Outline:
    """What a release will have rows and shapes for. It is made without the data."""

    plan: Plan
    regions: Axis
    periods: Axis
    types: Axis
    span: tuple[str, ...]
    atlas: Atlas = field(repr=False)

    @property
    def ends(self) -> tuple[str, str]:
        """The first and the last period. A week is given by a day, since plans differ in how they number weeks."""
        labels = self.span or self.periods.labels

        def end(label: str, side: int) -> str:
            days = days_of(label, self.plan.weeks)
            return str(days[side]) if days and grain_of(label) == "week" else label

        return end(labels[0], 0), end(labels[-1], 1)

    @property
    def shape(self) -> tuple[int, int, int]:
        return len(self.regions), len(self.periods), len(self.types)

    @property
    def epsilon(self) -> float:
        """What it spends: in a series, the plan's epsilon for each month, quarter or year."""
        return spent_on(self.plan, len(draw_starts(self.periods, self.plan.every)))

    def release(self, counts: Array, measurements: tuple[Measurements, ...], total_epsilon: float) -> Release:
        axes = self.regions, self.periods, self.types
        return Release(self.plan, *axes, counts, measurements, total_epsilon, self.atlas, self.span)


@dataclass(frozen=True, eq=False)
class ReleaseInputs:
    """`privatizer` has the true counts. `notices` and `failures` tell of them, so they are for the terminal alone.

    `header` has the titles of all the data's columns, and `columns` those that the plan reads.
    """

    outline: Outline
    privatizer: Privatizer = field(repr=False)
    notices: tuple[str, ...] = field(repr=False)
    failures: tuple[CheckError, ...] = field(repr=False)
    header: tuple[str, ...]
    columns: tuple[str, ...]

    def without_people(self) -> "ReleaseInputs":
        """Once the noise is drawn, their memory is better spent on the page."""
        truth = replace(self.privatizer.truth, people=None)
        return replace(self, privatizer=replace(self.privatizer, truth=truth))


def read_inputs(data: Data, plan: Plan, since: str | None, until: str | None, accept: Sequence[str]) -> ReleaseInputs:
    """The reader's checks raise a CheckError unless they are accepted. The others' failures are in the result."""
    options = replace(plan.data_options, since=since, until=until, accept=tuple(accept))
    try:
        with unchanged(list(options.files().values()), accept):
            return _read_inputs(data, plan, options)
    except CheckError:
        raise
    except Question as question:
        raise PlanQuestion(in_plan_words(question.asked), question.choices, options.where) from None
    except InputError as error:
        raise InputError(in_plan_words(error.marked)) from None


def in_plan_words(message: str) -> str:
    """A release takes its options from the plan, so a message names the plan's keys in place of flags."""

    def spell(name: str, value: str | bool | None) -> str:
        shown = "" if value is None else " = true" if value is True else f' = "{value}"'
        if name in (*READING_OPTIONS, "period", "max_records"):
            return f"`{name}{shown}` in the plan"
        return with_value(flag(name), value) if isinstance(value, str) else f"`{flag(name)}`"

    return respelled(message, spell)


def outline_of(plan: Plan, since: str | None, until: str | None) -> Outline:
    periods, span = release_periods(plan, since, until)
    regions, atlas = _regions_and_map(plan, periods)
    return Outline(plan, regions.axis, periods, plan.types.grouped.axis, span, atlas)


def _read_inputs(data: Data, plan: Plan, options: DataOptions) -> ReleaseInputs:
    _check_mechanism(plan)
    outline = outline_of(plan, options.since, options.until)
    if options.has_running_totals:
        raise InputError(NOT_FOR_A_RELEASE)
    tally = planned_tally(data, options, boundaries_for_points(options))
    truth, layout = planned_truth(tally, plan, outline.periods), tally.layout
    _check_fit(truth, layout, plan)
    regrouper = Regrouper(truth, plan.grouping)
    public = None
    if plan.mechanism == "public-prior":
        public = regrouper.by_region_and_type(_public_counts(outline, truth))
    privatizer = Privatizer(with_people_by_draw(regrouper.truth, plan.every), plan.max_records, public)
    if reason := privatizer.lacks(plan.mechanism):
        raise InputError(reason)
    return ReleaseInputs(
        outline,
        privatizer,
        notices=(*privatizer.notices, *_gap_notices(truth), *outline.atlas.notices),
        failures=tuple(failed_checks(tally, truth, plan, outline.span)),
        header=tuple(layout.header),
        columns=layout.titles(layout.region, *layout.point, *layout.time, *layout.types, layout.person),
    )


def _check_mechanism(plan: Plan) -> None:
    if plan.mechanism not in MECHANISMS:
        raise InputError(
            f"The plan's mechanism must be one of {', '.join(MECHANISMS)}, not {plan.mechanism!r}. "
            "A plug-in cannot be released, since its privacy cannot be checked."
        )
    if plan.mechanism == "capped" and not plan.reading.person:
        raise InputError("The plan's mechanism, capped, needs to know whose each record is. Add 'person' to [reading].")
    if plan.mechanism == "public-prior" and not plan.public_data:
        raise InputError("The plan's mechanism, public-prior, needs a public year. Add its file as 'public_data'.")


def _regions_and_map(plan: Plan, periods: Axis) -> tuple[GroupedAxis, Atlas]:
    """The map is matched to the plan's list, so that nothing of the data shapes it."""
    blank = empty_truth("The plan", plan.regions.members, periods, plan.types.members)
    named, atlas = attach_map(Loader(blank, plan.reading, boundaries=boundaries_for_points(plan.reading)))
    regions = group_labels(named.truth.regions, dict(plan.regions.pairs), plan.regions.group_noun)
    if plan.regions.pairs and atlas.drawn:
        from visualizer.maps.merging import merge_shapes

        atlas = merge_shapes(atlas, regions)
    return regions, atlas


def _check_fit(truth: GroundTruth, layout: Layout, plan: Plan) -> None:
    named, used = plan.reading.given(), pinned(DataOptions(), layout)
    if (count := plan.reading.count) and column_key(count) != column_key(used.count or ""):
        raise InputError(
            f'{truth.name}: it does not fit count = "{count}" in the plan, and a release guesses no column. Name its '
            'column of counts there, or write count = "none" if each row is one record.'
        )
    for name, value in used.given().items():
        if name not in named:
            column = value if isinstance(value, str) else ",".join(value)
            raise InputError(
                f"{truth.name}: the plan has no {name!r}, and a release guesses no column, since one record could "
                f'change the guess. Add {name} = "{column}" to [reading] in the plan, if that is right.'
            )
    if truth.fractional:
        raise InputError(
            f"{truth.name}: it has fractional counts. The noise hides whole records, and not weights or estimates. "
            "Give the records, or whole counts of them."
        )


def _public_counts(outline: Outline, truth: GroundTruth) -> Array:
    """By the plan's regions and types. They are used with no noise, so they must not be the confidential ones."""
    plan = outline.plan
    options = replace(plan.data_options if plan.periods else plan.reading, person=None)
    public = planned_truth(planned_tally(str(plan.public_data), options, boundaries_for_points(options)), plan)
    counts, released = public.by_region_and_type(), outline.span or outline.periods.labels
    own = public.periods.labels
    dated = all(map(days_of, (*own, *released)))
    shared = (
        any(overlap([label], released, plan.weeks) for label in own) if dated else set(own) & set(released) - {WHOLE}
    )
    if shared or np.array_equal(counts, truth.by_region_and_type()):
        raise InputError(
            f"{public.name}: the plan's 'public_data' covers the time that is to be released, and would be used with "
            "no noise. Give a file that has only other, public periods."
        )
    if not counts.any():
        raise InputError(f"{public.name}: it has no records in the plan's regions and types. Give another file.")
    return counts


def _gap_notices(truth: GroundTruth) -> list[str]:
    totals = np.bincount(truth.period_of, truth.totals, len(truth.periods))
    empty = [name for name, total in zip(truth.periods.names, totals, strict=True) if not total]
    return [f"{truth.name}: it has no records in {examples(empty)}, so only noise is published there."] if empty else []
