"""The public function that plans a release."""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import Unpack

import numpy as np

from visualizer.analysis.verdicts import AssessmentSettings
from visualizer.library.keywords import DATA, JUDGING, METRIC, AssessingKeywords, Columns, File, Keywords
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.model.grouping import Grouping
from visualizer.planning.search import search
from visualizer.planning.space import EPSILONS, GOAL, Space, checked_goal
from visualizer.reading.inputs import Inputs
from visualizer.reading.options import DataOptions
from visualizer.reading.plans.plan import Plan
from visualizer.reading.public import read_public
from visualizer.reading.tables.formats import Data
from visualizer.results.planning import Planning
from visualizer.workspace.dataset import OpenDataset, PublicData, open_dataset


def plan(
    truth: Data,
    *,
    epsilon: float | Sequence[float] = EPSILONS,
    goal: float = GOAL,
    grains: Columns | None = None,
    merge: str = "both",
    mechanisms: Columns | None = None,
    public_data: File | None = None,
    trials: int | None = None,
    output: File | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    **keywords: Unpack[AssessingKeywords],
) -> Planning:
    """Simulate ways to release a ground truth, and recommend one. It reads true counts, so give it public data.

    Args:
        truth: As for `score`. With `until`, only its earlier periods are read.
        epsilon: The privacy budgets to try.
        goal: The share of the segments that should be faithful.
        grains: The lengths of period to try. By default month, quarter and year, as far as the data fills them.
        merge: What may be merged: "none", "regions", "types" or "both".
        mechanisms: Names of built-in mechanisms. By default, all that can run but "pooled".
        public_data: A file with a public year of the same data, for "public-prior".
        trials: Runs for each option. By default from 3 for large data to 12 for small.
        output: A file for the plan of the recommended option or, with none, of the nearest.
        workers: Local processes. By default, one for each core.
        scheduler: The address of a Dask cluster to work on. It then sees the data.
        **keywords: Those of `assess`. `max_records` is the most records that one person may have in a release.

    Returns:
        Every option with its forecast, and the recommended one.

    Raises:
        InputError: A file cannot be read, a value cannot be used, or the search is too large.
    """
    given = Keywords.of("plan", keywords, DATA | METRIC | JUDGING)
    (options, parameters), settings = given.for_opening(), given.assessment_settings()
    space = Space(tuple(np.atleast_1d(epsilon).tolist()), names(grains), merge, names(mechanisms), trials)
    goal, inputs = checked_goal(goal), Inputs.of(truth, public_data, options=options, config=keywords.get("config"))
    if output is not None:
        inputs.destination(output)
    dataset = read_for_planning(truth, options, parameters, public_data)
    planning = replace(plan_dataset(dataset, space, settings, goal, workers, scheduler), inputs=inputs)
    if output is not None:
        planning.write_plan(output)
    return planning


def names(given: Columns | None) -> tuple[str, ...] | None:
    """Names in a list, or in one text with commas."""
    if given is None:
        return None
    return tuple(filter(None, map(str.strip, given.split(",")))) if isinstance(given, str) else tuple(given)


def read_for_planning(
    truth: Data, options: DataOptions, parameters: Parameters, public_data: File | None
) -> OpenDataset:
    """The dataset before any grouping, since a plan lists every region and type."""
    dataset = open_dataset(truth, [], options, parameters, with_origins=False, for_views=True)
    # Data that no plan can describe is refused now, and not after the search.
    Plan.of(dataset.loader, Grouping(), mechanism="laplace", epsilon=1, max_records=1)
    if public_data is None:
        return dataset
    counts, notices, _ = read_public(public_data, dataset.loader)
    return replace(dataset, public=PublicData(os.fspath(public_data), counts, notices))


def plan_dataset(
    dataset: OpenDataset,
    space: Space,
    settings: AssessmentSettings,
    goal: float,
    workers: int | None,
    scheduler: str | None,
) -> Planning:
    public = dataset.public
    found = search(
        dataset.truth,
        dataset.atlas,
        space,
        settings,
        dataset.parameters,
        asked=dataset.loader.grouping,
        public=public.counts if public else None,
        workers=workers,
        scheduler=scheduler,
    )
    return Planning(found, goal, dataset.loader, public.path if public else None, reading_notices=dataset.notices)
