"""The public functions that benchmark algorithms."""

import os
from collections.abc import Sequence
from typing import Unpack

import numpy as np

from visualizer import defaults, limits
from visualizer.bench.generator import SHAPES, parse_domain, shapes_of_truth
from visualizer.bench.map_benchmark import maps_grid
from visualizer.bench.origin import truth_caveats
from visualizer.bench.range_benchmark import RangeConditions, ranges_grid, usual_workload
from visualizer.bench.results import Results
from visualizer.bench.runner import run_grid
from visualizer.bench.sources import Sources, find_shapes
from visualizer.cluster import Scheduler
from visualizer.library.keywords import METRIC, READING, File, Keywords, ScoringKeywords
from visualizer.library.opening import read_dataset
from visualizer.library.privatizing import read_privatizer
from visualizer.library.telling import tell
from visualizer.measures.measure import PIE, measure_named
from visualizer.mechanisms.plugins import Choice, source_files
from visualizer.mechanisms.privatizing import Privatizer
from visualizer.reading.tables.formats import Data

Numbers = float | Sequence[float]
Choices = Choice | Sequence[Choice] | None


def _numbers(values: Numbers) -> list[float]:
    return list(np.atleast_1d(values).tolist())


def _choices(given: Choices) -> Sequence[Choice] | None:
    return given.split(",") if isinstance(given, str) else [given] if callable(given) else given


def bench_maps(
    truth: Data | Privatizer,
    mechanisms: Choices = None,
    *,
    epsilon: Numbers = defaults.EPSILONS,
    measure: str = defaults.MEASURE,
    max_records: int | None = None,
    public_data: Data | None = None,
    trials: int = defaults.MAP_TRIALS,
    seed: int = defaults.SEED,
    output: File | None = None,
    workers: int | None = None,
    scheduler: Scheduler | None = None,
    time_limit: float = limits.PLUGIN_SECONDS,
    **keywords: Unpack[ScoringKeywords],
) -> Results:
    """Rank mechanisms on a ground truth, by their Pie Chart score or another measure.

    Args:
        truth: As for `score`.
        mechanisms: Names, "module:function" or functions. By default, all that can run.
        epsilon: The privacy budgets to try.
        measure: What to rank by: "pie", "tvd", "mae", "rmse" or "mean_error".
        max_records: The most records that one person has. By default the plan's, or else 20.
        public_data: A public year of the same data, for "public-prior".
        trials: Runs for each setting.
        seed: Another seed gives other random draws.
        output: A JSON file that keeps results as they come. The same call resumes from it.
        workers: Local processes. By default, one for each core.
        scheduler: A Dask `Client`, or the address of a cluster, to work on. It then sees the data.
        time_limit: The seconds that one call of a plug-in may take before it is stopped. Not on a cluster.
        **keywords: The data options and the metric's parameters.

    Returns:
        A row for each epsilon and mechanism, and each mechanism's regret.

    Raises:
        InputError: A file cannot be read, the grid is too large, or `output` holds other results.

    >>> len(sw.bench_maps("calls.csv", "laplace", epsilon=[1, 10], trials=2, workers=1, config="town.toml").rows)
    2
    """
    given = Keywords(Keywords.of("bench_maps", keywords, READING | METRIC).given | {"max_records": max_records})
    (options, parameters), chosen = given.for_opening(), _choices(mechanisms)
    path = given.inputs(options, truth, public_data, source_files(chosen)).destination(output) if output else None
    # The app has read the data already.
    privatizer = truth if isinstance(truth, Privatizer) else read_privatizer(truth, given, public_data)[0]
    if measure_named(measure) is PIE:
        tell(notices=truth_caveats(privatizer.truth, parameters, flags=True))
    grid = maps_grid(privatizer, chosen, _numbers(epsilon), parameters, trials, seed, measure)
    tell(notices=grid.notices)
    return run_grid(grid, path, workers, scheduler, time_limit)


def bench_ranges(
    data: Sources | File | None = None,
    algorithms: Choices = None,
    *,
    truth: Data | None = None,
    epsilon: Numbers = defaults.RANGE_EPSILON,
    scale: Numbers = defaults.SCALES,
    domain: int | str = defaults.DOMAIN,
    workload: str | None = None,
    public_total: bool = False,
    norm: str = defaults.NORM,
    trials: int = defaults.RANGE_TRIALS,
    seed: int = defaults.SEED,
    output: File | None = None,
    workers: int | None = None,
    scheduler: Scheduler | None = None,
    time_limit: float = limits.PLUGIN_SECONDS,
    **keywords: Unpack[ScoringKeywords],
) -> Results:
    """Rank histogram algorithms by their error on range queries.

    Args:
        data: Files of histograms, names of generated shapes, or a dict of named arrays. With no `truth`, the
            default is "bell", "power-law", "spikes" and "steps".
        algorithms: Names, "module:function" or functions. By default, all that fit the domain.
        truth: A ground truth to take shapes from as well.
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
        scheduler: A Dask `Client`, or the address of a cluster, to work on. It then sees the data.
        time_limit: The seconds that one call of a plug-in may take before it is stopped. Not on a cluster.
        **keywords: The data options, for `truth`.

    Returns:
        A row for each setting and algorithm, and each algorithm's regret.

    Raises:
        InputError: A file cannot be read, the grid is too large, or `output` holds other results.

    >>> sorted(sw.bench_ranges("bell", "hb", domain=16, trials=2, workers=1).regret)
    ['hb', 'identity', 'uniform']
    """
    given = Keywords.of("bench_ranges", keywords, READING)
    (options, _), chosen = given.for_opening(), _choices(algorithms)
    path = given.inputs(options, data, truth, source_files(chosen)).destination(output) if output else None
    domains = [parse_domain(part) for part in str(domain).split(",")]
    dimensions, truth_name = len(domains[0]), None
    if data is None:
        data = SHAPES[:-1] if truth is None else ()
    sources = find_shapes([data] if isinstance(data, str | os.PathLike) else data, dimensions, options.decimal)
    if truth is not None:
        opened = read_dataset(truth, [], given, with_map=False).truth
        sources, truth_name = sources | shapes_of_truth(opened, dimensions), opened.name
    conditions = RangeConditions(workload or usual_workload(dimensions), norm.lower(), public_total, trials, seed)
    grid = ranges_grid(sources, chosen, _numbers(epsilon), _numbers(scale), domains, conditions, truth_name)
    tell(notices=grid.notices)
    return run_grid(grid, path, workers, scheduler, time_limit)
