"""The public function that plans a release."""

import dataclasses
from collections.abc import Sequence
from typing import Unpack

import numpy as np

from visualizer import defaults
from visualizer.cluster import Scheduler
from visualizer.errors import InputError
from visualizer.inputs import Inputs
from visualizer.library.keywords import DATA, JUDGING, METRIC, AssessingKeywords, File, Keywords, Names, listed_names
from visualizer.library.telling import tell
from visualizer.model.grouping import Grouping
from visualizer.planning.drafting import draft_plan
from visualizer.planning.label_words import data_sentence
from visualizer.planning.levels import check_step
from visualizer.planning.result import Planning, check_replaceable
from visualizer.planning.search import search
from visualizer.planning.space import Space, checked_goal
from visualizer.reading.plans.plan import Wording
from visualizer.reading.tables.formats import Data
from visualizer.workspace.dataset import OpenDataset
from visualizer.workspace.holding_back import Disclosure, hold_back
from visualizer.workspace.loading import open_dataset
from visualizer.workspace.map_attaching import attach_map
from visualizer.workspace.opening import with_public_data
from visualizer.workspace.planner import Answers, FinishedSearch, first_part


@dataclasses.dataclass(frozen=True)
class OpenTruth:
    """What `Dataset.plan` gives in the place of a file: the data, and the inputs that no output may land on."""

    contents: OpenDataset
    inputs: Inputs


def plan(
    truth: Data | OpenTruth,
    *,
    epsilon: float | Sequence[float] = defaults.PLAN_EPSILONS,
    goal: float = defaults.GOAL,
    grains: Names | None = None,
    merge: str = defaults.MERGE,
    mechanisms: Names | None = None,
    public_data: File | None = None,
    trials: int | None = None,
    every: str | None = None,
    public: bool = False,
    include: str | Sequence[str] = (),
    title: str = "",
    publisher: str = "",
    description: str = "",
    output: File | None = None,
    replace: bool = False,
    workers: int | None = None,
    scheduler: Scheduler | None = None,
    **keywords: Unpack[AssessingKeywords],
) -> Planning:
    """Simulate ways to release a ground truth, and recommend one.

    Args:
        truth: As for `score`. With `until`, only its earlier periods are read.
        epsilon: The privacy budgets to try.
        goal: The share of the segments that should be faithful.
        grains: The lengths of period to try. By default month, quarter and year, as far as the data fills them.
        merge: What may be merged: "none", "regions", "types" or "both".
        mechanisms: Names of built-in mechanisms. By default "laplace", "shrinkage" and "adaptive".
        public_data: A file with a public year of the same data, for "public-prior".
        trials: Runs for each option. By default from 3 for large data to 12 for small.
        every: For a series, "month", "quarter" or "year". Epsilon and `max_records` then hold for each.
        public: Whether anyone may see this data. If not, the plan holds back labels that few people have.
        include: Labels to list though few people have them.
        title: The heading of the release's public page.
        publisher: Who publishes it.
        description: What is counted, in your own words.
        output: A file for the plan of the recommended option or, with none, of the nearest.
        replace: Whether `output` may be a file that exists.
        workers: Local processes. By default, one for each core.
        scheduler: A Dask `Client`, or the address of a cluster, to work on. It then sees the data.
        **keywords: Those of `assess`. `max_records` is the most records that one person may have in a release.

    Returns:
        Every option with its forecast, and the recommended one.

    Raises:
        InputError: A file cannot be read, a value cannot be used, or the search is too large.

    >>> sw.plan("calls.csv", epsilon=10, mechanisms="laplace", workers=1, config="town.toml").chosen.epsilon
    10.0
    """
    given = Keywords.of("plan", keywords, DATA | METRIC | JUDGING)
    options, parameters = given.for_opening()
    epsilons = tuple(np.atleast_1d(epsilon).tolist())
    space = Space(epsilons, listed_names(grains), merge, listed_names(mechanisms), trials, every)
    goal, said, wording = checked_goal(goal), _disclosure(public, include), Wording(title, publisher, description)
    given.assessment_settings()  # A bad value is refused before the reading.
    inputs = truth.inputs if isinstance(truth, OpenTruth) else given.inputs(options, truth)
    inputs = dataclasses.replace(inputs, locations=inputs.locations + Inputs.of(public_data).locations)
    if output is not None:
        check_replaceable(inputs.destination(output), replace=replace)
    # A plan lists every region and type, so the search starts from the data before any grouping.
    if isinstance(truth, OpenTruth):
        dataset = _before_grouping(truth.contents)
    else:
        dataset = open_dataset(truth, [], options, parameters, with_origins=False, for_views=True)
    answers = Answers(space, given.assessment_settings(dataset.loader.plan), dataset.parameters, said)
    found = find_options(with_public_data(dataset, public_data), answers, workers, scheduler)
    planning = dataclasses.replace(found.planning, goal=goal, inputs=inputs, wording=wording)
    if output is not None:
        planning.write_plan(output, replace=replace)
    return planning


def find_options(
    source: OpenDataset, answers: Answers, workers: int | None, scheduler: Scheduler | None = None
) -> FinishedSearch:
    """`source` is as it was read, since a plan lists each group's members."""
    dataset, space = first_part(source, answers.until) if answers.until else source, answers.space
    tell(dataset.readings, [*dataset.notices, data_sentence(public=answers.said.public)])
    # Data that no plan can describe is refused before the search, and not after it.
    draft_plan(dataset.loader, Grouping(), mechanism="laplace", epsilon=1, max_records=1)
    check_step(dataset.truth.periods, dataset.loader.grouping, space.every)
    seen, held_back = hold_back(dataset, answers.said, answers.settings.max_records, space.every)
    found = search(
        seen.truth,
        seen.atlas,
        space,
        answers.settings,
        answers.parameters,
        asked=seen.loader.grouping,
        public=seen.public.counts if seen.public else None,
        held_back=held_back,
        workers=workers,
        scheduler=scheduler,
    )
    planning = Planning(
        found, loader=dataset.loader, public_data=dataset.description.public_data, reading_notices=dataset.notices
    )
    return FinishedSearch(answers, dataclasses.replace(source, submissions=(), simulations={}), seen, planning)


def _disclosure(public: object, include: str | Sequence[str]) -> Disclosure:
    # "no" and a file's name are true to Python, and must not publish every label.
    if not isinstance(public, bool | np.bool_):
        raise InputError(f"`public` must be True or False, not {public!r}. A file of public data is `public_data`.")
    return Disclosure(bool(public), tuple(map(str, np.atleast_1d(include).tolist())))


def _before_grouping(dataset: OpenDataset) -> OpenDataset:
    loader = dataset.loader
    if dataset.truth.grouping not in (None, loader.grouping):
        raise InputError(
            "A plan lists the regions and types as they are in the files, so a regrouped dataset cannot make one. "
            "Plan on the dataset that open() gave, with `--grains`, or open it with `--group-regions` or "
            "`--group-types`."
        )
    atlas = attach_map(loader)[1] if loader.grouping.regions else dataset.atlas
    return dataclasses.replace(dataset, truth=loader.truth, submissions=(), atlas=atlas)
