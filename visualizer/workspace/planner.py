"""What a search for a release is asked and what it finds, and the part of the open data that it reads."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from visualizer.assessment.verdicts import AssessmentSettings
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.model.periods import coarsen, days_of
from visualizer.model.spans import first_periods
from visualizer.planning.result import Planning
from visualizer.planning.search import Option, Search
from visualizer.planning.space import Space
from visualizer.reading.cells.date_styles import weeks_given_by
from visualizer.workspace.dataset import OpenDataset
from visualizer.workspace.holding_back import Disclosure
from visualizer.workspace.opening import opened
from visualizer.workspace.release_span import Released, days_covered


@dataclass(frozen=True)
class Answers:
    """All that a search depends on, but for the data. `until` is the last period that it reads, if not all."""

    space: Space
    settings: AssessmentSettings
    parameters: Parameters
    said: Disclosure
    until: str | None = None


@dataclass(frozen=True, eq=False)
class FinishedSearch:
    """`source` is what was open, and `seen` is the part of it that the search saw, without what was held back."""

    answers: Answers
    source: OpenDataset
    seen: OpenDataset
    planning: Planning

    @property
    def search(self) -> Search:
        return self.planning.search

    def parts(self) -> set[Any]:
        """The objects that it keeps in memory. Some are copies of the counts, and some outlast their data."""
        simulator, loader = self.search.simulator, self.planning.loader
        return (
            self.source.parts()
            | self.seen.parts()
            | {simulator.truth, simulator.bounded.truth, loader and loader.truth}
        )

    def is_of(self, dataset: OpenDataset) -> bool:
        """Submissions play no part in a search."""
        return dataset.truth is self.source.truth and dataset.public is self.source.public

    def simulated(self, option: Option) -> OpenDataset:
        run = self.search.simulate(option)
        return replace(self.seen.regroup(option.grouping), truth=run.truth, submissions=(run,))


def possible_ends(dataset: OpenDataset) -> tuple[str, ...]:
    """The periods with which the part can end. Only the last, for data that cannot be cut by date."""
    labels = dataset.truth.periods.labels
    can_cut = all(map(days_of, labels)) and (dataset.origin is not None or dataset.truth.fixed)
    return labels if can_cut else labels[-1:]


def public_ends(dataset: OpenDataset, released: Released) -> tuple[str, ...]:
    """The periods up to which the data may be called public. Released periods are confidential."""
    plan, labels = dataset.loader.plan, dataset.truth.periods.labels
    if plan and not (plan.planned_on_public and plan.planned_on):
        return ()
    covered = partial(days_covered, weeks=weeks_given_by(dataset.loader.options.date_format))

    def may_be_public(end: str) -> bool:
        first, last = covered((labels[0], end))
        if plan and not (known := covered(plan.planned_on))[0] <= first <= last <= known[1]:
            return False
        return not any(since <= last and first <= until for since, until in map(covered, released))

    return tuple(filter(may_be_public, possible_ends(dataset)))


def usual_end(ends: tuple[str, ...]) -> str:
    """All but the last year or, within one year, the first half. That leaves something to release."""
    earlier = [label for label in ends if coarsen(label, "year") != coarsen(ends[-1], "year")]
    return earlier[-1] if earlier else ends[max(len(ends) // 2 - 1, 0)]


def first_part(dataset: OpenDataset, until: str) -> OpenDataset:
    """A file is read again, as by --until. A plan lists regions and types, and later records must add none."""
    periods = dataset.truth.periods
    bare = OpenDataset(dataset.title, dataset.truth, (), dataset.atlas, dataset.loader, dataset.parameters)
    bare = replace(bare, origin=dataset.origin, public=dataset.public, simulated=dataset.simulated)
    if until == periods.labels[-1]:
        return bare
    if dataset.origin is None:
        truth = first_periods(dataset.truth, periods.position[until] + 1)
        return replace(bare, truth=truth, loader=replace(dataset.loader, truth=truth))
    description = dataset.description
    return opened(replace(description, submissions={}, options=replace(description.options, until=until)), bare)
