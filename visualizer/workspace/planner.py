"""One browser's planning: the latest search's results, and the job that is making the next."""

from dataclasses import dataclass, replace
from functools import partial

from visualizer.analysis.verdicts import AssessmentSettings
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.model.grouping import Grouping
from visualizer.planning.search import Option, Search, search
from visualizer.planning.space import EPSILONS, Space
from visualizer.reading.plans.plan import Plan
from visualizer.workspace.dataset import OpenDataset
from visualizer.workspace.jobs import Job, Jobs, spare_cores
from visualizer.workspace.public_part import public_part


@dataclass(frozen=True)
class Answers:
    """All that a search depends on, but for the data. `until` is the last public period."""

    until: str
    most_epsilon: float
    settings: AssessmentSettings
    parameters: Parameters

    @property
    def epsilons(self) -> tuple[float, ...]:
        return (*(epsilon for epsilon in EPSILONS if epsilon < self.most_epsilon), self.most_epsilon)


@dataclass(frozen=True, eq=False)
class Found:
    """`source` is what was open, and `public` the part of it that the search saw."""

    answers: Answers
    source: OpenDataset
    public: OpenDataset
    search: Search

    def is_of(self, dataset: OpenDataset) -> bool:
        """Submissions play no part in a search."""
        return dataset.truth is self.source.truth and dataset.public is self.source.public

    def simulated(self, option: Option) -> OpenDataset:
        run = self.search.simulate(option)
        return replace(self.public.regroup(option.grouping), truth=run.truth, submissions=(run,))


def search_dataset(
    dataset: OpenDataset,
    space: Space,
    settings: AssessmentSettings,
    parameters: Parameters,
    workers: int | None,
    scheduler: str | None = None,
) -> Search:
    """`dataset` is as it was read, before any grouping, since a plan lists every region and type."""
    # Data that no plan can describe is refused before the search, and not after it.
    Plan.of(dataset.loader, Grouping(), mechanism="laplace", epsilon=1, max_records=1)
    return search(
        dataset.truth,
        dataset.atlas,
        space,
        settings,
        parameters,
        asked=dataset.loader.grouping,
        public=dataset.public.counts if dataset.public else None,
        workers=workers,
        scheduler=scheduler,
    )


def _find(dataset: OpenDataset, answers: Answers) -> Found:
    public = public_part(dataset, answers.until)
    space = Space(epsilons=answers.epsilons)
    found = search_dataset(public, space, answers.settings, answers.parameters, spare_cores())
    return Found(answers, replace(dataset, submissions=(), simulations={}), public, found)


class Planner:
    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._earlier: Found | None = None
        self.job: Job[Found] | None = None

    def start(self, dataset: OpenDataset, answers: Answers) -> None:
        self.cancel()
        self.job = self._jobs.start(partial(_find, dataset, answers))

    def cancel(self) -> None:
        """Stop the job. The results from before it stay."""
        self._earlier, job, self.job = self.found, self.job, None
        if job:
            job.cancel()

    @property
    def found(self) -> Found | None:
        job = self.job
        return job.future.result() if job and job.future.done() and not job.future.exception() else self._earlier
