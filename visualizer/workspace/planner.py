"""Searching the open data for what could be published."""

from dataclasses import dataclass, replace

from visualizer import defaults
from visualizer.assessment.verdicts import AssessmentSettings
from visualizer.cluster import Scheduler
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.model.grouping import Grouping
from visualizer.planning.drafting import draft_plan
from visualizer.planning.levels import check_step
from visualizer.planning.search import Option, Search, search
from visualizer.planning.space import Space
from visualizer.workspace.dataset import OpenDataset
from visualizer.workspace.holding_back import Disclosure, hold_back
from visualizer.workspace.jobs import spare_cores
from visualizer.workspace.public_part import first_part


@dataclass(frozen=True)
class Answers:
    """All that a search depends on, but for the data. `until` is the last period that it reads."""

    until: str
    most_epsilon: float
    settings: AssessmentSettings
    parameters: Parameters
    said: Disclosure
    every: str | None = None

    @property
    def epsilons(self) -> tuple[float, ...]:
        return (*(epsilon for epsilon in defaults.PLAN_EPSILONS if epsilon < self.most_epsilon), self.most_epsilon)


@dataclass(frozen=True, eq=False)
class FinishedSearch:
    """`source` is what was open, and `seen` is the part of it that the search saw, without what was held back."""

    answers: Answers
    source: OpenDataset
    seen: OpenDataset
    search: Search

    def is_of(self, dataset: OpenDataset) -> bool:
        """Submissions play no part in a search."""
        return dataset.truth is self.source.truth and dataset.public is self.source.public

    def simulated(self, option: Option) -> OpenDataset:
        run = self.search.simulate(option)
        return replace(self.seen.regroup(option.grouping), truth=run.truth, submissions=(run,))


def search_dataset(
    dataset: OpenDataset,
    space: Space,
    settings: AssessmentSettings,
    parameters: Parameters,
    said: Disclosure,
    workers: int | None,
    scheduler: Scheduler | None = None,
) -> tuple[OpenDataset, Search]:
    """What the search saw, and what it found. `dataset` is as it was read, since a plan lists each group's members."""
    # Data that no plan can describe is refused before the search, and not after it.
    draft_plan(dataset.loader, Grouping(), mechanism="laplace", epsilon=1, max_records=1)
    check_step(dataset.truth.periods, dataset.loader.grouping, space.every)
    dataset, held_back = hold_back(dataset, said, settings.max_records, space.every)
    return dataset, search(
        dataset.truth,
        dataset.atlas,
        space,
        settings,
        parameters,
        asked=dataset.loader.grouping,
        public=dataset.public.counts if dataset.public else None,
        held_back=held_back,
        workers=workers,
        scheduler=scheduler,
    )


def search_with(dataset: OpenDataset, answers: Answers) -> FinishedSearch:
    part = first_part(dataset, answers.until)
    space = Space(epsilons=answers.epsilons, every=answers.every)
    seen, found = search_dataset(part, space, answers.settings, answers.parameters, answers.said, spare_cores())
    return FinishedSearch(answers, replace(dataset, submissions=(), simulations={}), seen, found)
