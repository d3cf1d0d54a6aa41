"""The public functions that benchmark algorithms."""

import os
from collections.abc import Sequence
from typing import Unpack

import numpy as np

from visualizer import limits
from visualizer.bench.generator import SHAPES, parse_domain
from visualizer.bench.map_benchmark import maps_grid
from visualizer.bench.range_benchmark import RangeConditions, ranges_grid, usual_workload
from visualizer.bench.results import Results
from visualizer.bench.runner import run_grid
from visualizer.bench.sources import Sources, find_shapes
from visualizer.library.keywords import METRIC, READING, Keywords, ScoringKeywords
from visualizer.library.records_bound import UNSTATED, stated_or_planned
from visualizer.mechanisms.plugins import Choice, source_files
from visualizer.mechanisms.privatizing import EPSILONS
from visualizer.reading.inputs import Inputs
from visualizer.reading.tables.formats import Data
from visualizer.workspace.privatizer import read_privatizer

Numbers = float | Sequence[float]
Choices = Choice | Sequence[Choice] | None
Destination = str | os.PathLike[str] | None


def _numbers(values: Numbers) -> list[float]:
    return list(np.atleast_1d(values).tolist())


def _choices(given: Choices) -> Sequence[Choice] | None:
    return given.split(",") if isinstance(given, str) else [given] if callable(given) else given


def bench_maps(
    truth: Data,
    mechanisms: Choices = None,
    *,
    epsilon: Numbers = EPSILONS,
    measure: str = "pie",
    max_records: int = UNSTATED,
    public_data: Data | None = None,
    trials: int = 10,
    seed: int = 0,
    output: Destination = None,
    workers: int | None = None,
    scheduler: str | None = None,
    time_limit: float = limits.PLUGIN_SECONDS,
    **keywords: Unpack[ScoringKeywords],
) -> Results:
    """Rank mechanisms on a ground truth, by their Pie Chart score or another measure.

    Args:
        truth: As for `score`.
        mechanisms: Names, "module:function" or functions. By default, all that can run.
        epsilon: The privacy budgets to try.
        measure: What to rank by: "pie", "tvd", "mae", "rmse" or "mean_error".
        max_records: The most records that one person has.
        public_data: A public year of the same data, for "public-prior".
        trials: Runs for each setting.
        seed: Another seed gives other random draws.
        output: A JSON file that keeps results as they come. The same call resumes from it.
        workers: Local processes. By default, one for each core.
        scheduler: The address of a Dask cluster to work on. It then sees the data.
        time_limit: The seconds that one call of a plug-in may take before it is stopped. Not on a cluster.
        **keywords: The data options and the metric's parameters.

    Returns:
        A row for each epsilon and mechanism, and each mechanism's regret.

    Raises:
        InputError: A file cannot be read, the grid is too large, or `output` holds other results.
    """
    options, parameters = Keywords.of("bench_maps", keywords, READING | METRIC).for_opening()
    plugins = source_files(_choices(mechanisms))
    inputs = Inputs.of(truth, public_data, plugins, options=options, config=keywords.get("config"))
    path = inputs.destination(output) if output else None
    privatizer, _ = read_privatizer(truth, options, stated_or_planned(max_records, options), public_data)
    grid = maps_grid(privatizer, _choices(mechanisms), _numbers(epsilon), parameters, trials, seed, measure)
    return run_grid(grid, path, workers, scheduler, time_limit)


def bench_ranges(
    data: Sources | str | os.PathLike[str] = SHAPES[:-1],
    algorithms: Choices = None,
    *,
    epsilon: Numbers = 0.1,
    scale: Numbers = (1000, 100_000),
    domain: int | str = 1024,
    workload: str | None = None,
    public_total: bool = False,
    norm: str = "l2",
    trials: int = 20,
    seed: int = 0,
    output: Destination = None,
    workers: int | None = None,
    scheduler: str | None = None,
    time_limit: float = limits.PLUGIN_SECONDS,
) -> Results:
    """Rank histogram algorithms by their error on range queries.

    Args:
        data: Files of histograms, names of generated shapes, or a dict of named arrays.
        algorithms: Names, "module:function" or functions. By default, all that fit the domain.
        epsilon: The privacy budgets to try.
        scale: How many records to draw.
        domain: The number of cells, such as 1024 or "64x64".
        workload: "prefix", "identity" or "random-range:2000". By default, the usual one for the domain.
        public_total: Give algorithms the true total free.
        norm: How a workload's errors are summed: "l2" or "l1".
        trials: Runs for each setting.
        seed: Another seed gives other random draws.
        output: A JSON file that keeps results as they come. The same call resumes from it.
        workers: Local processes. By default, one for each core.
        scheduler: The address of a Dask cluster to work on. It then sees the data.
        time_limit: The seconds that one call of a plug-in may take before it is stopped. Not on a cluster.

    Returns:
        A row for each setting and algorithm, and each algorithm's regret.

    Raises:
        InputError: A file cannot be read, the grid is too large, or `output` holds other results.
    """
    path = Inputs.of(data, source_files(_choices(algorithms))).destination(output) if output else None
    domains = [parse_domain(part) for part in str(domain).split(",")]
    sources = find_shapes([data] if isinstance(data, str | os.PathLike) else data, len(domains[0]))
    conditions = RangeConditions(workload or usual_workload(len(domains[0])), norm, public_total, trials, seed)
    grid = ranges_grid(sources, _choices(algorithms), _numbers(epsilon), _numbers(scale), domains, conditions)
    return run_grid(grid, path, workers, scheduler, time_limit)
