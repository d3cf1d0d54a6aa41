"""The Python API for privatizing and for benchmarks. Keywords are the commands' options, as in `api`."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from visualizer.api import resolve
from visualizer.bench.generator import SHAPES, parse_domain
from visualizer.bench.maps import maps_grid
from visualizer.bench.ranges import RangeConditions, ranges_grid, usual_workload
from visualizer.bench.results import Results
from visualizer.bench.runner import run_grid
from visualizer.bench.sources import Sources, find_shapes
from visualizer.mechanisms.plugins import Choice
from visualizer.mechanisms.privatizing import EPSILONS, MAX_RECORDS
from visualizer.reading.export import submission_columns
from visualizer.reading.tables.formats import Data
from visualizer.workspace.privatizer import read_privatizer

Numbers = float | Sequence[float]
Choices = Choice | Sequence[Choice] | None
Destination = str | os.PathLike[str] | None


def _numbers(values: Numbers) -> list[float]:
    return list(np.atleast_1d(values).tolist())


def _choices(given: Choices) -> Sequence[Choice] | None:
    return given.split(",") if isinstance(given, str) else [given] if callable(given) else given


def privatize(
    truth: Data,
    mechanism: Choice = "laplace",
    *,
    epsilon: Numbers = EPSILONS,
    max_records: int = MAX_RECORDS,
    public_data: Data | None = None,
    seed: int | None = None,
    **settings: Any,
) -> pd.DataFrame:
    """A submission as wide counts, with `attrs["notices"]`. This simulates privacy, for evaluation only."""
    privatizer, loader = read_privatizer(truth, resolve(settings)[0], max_records, public_data)
    submission = privatizer.submission(mechanism, _numbers(epsilon), seed)
    frame = pd.DataFrame(submission_columns(submission, loader.layout))
    frame.attrs["notices"] = list(submission.notices)
    return frame


def bench_maps(
    truth: Data,
    mechanisms: Choices = None,
    *,
    epsilon: Numbers = EPSILONS,
    max_records: int = MAX_RECORDS,
    public_data: Data | None = None,
    trials: int = 10,
    seed: int = 0,
    output: Destination = None,
    workers: int | None = None,
    scheduler: str | None = None,
    **settings: Any,
) -> Results:
    """Rank mechanisms by their Pie Chart score on a ground truth."""
    options, parameters = resolve(settings)
    privatizer, _ = read_privatizer(truth, options, max_records, public_data)
    grid = maps_grid(privatizer, _choices(mechanisms), _numbers(epsilon), parameters, trials, seed)
    return run_grid(grid, Path(output) if output else None, workers, scheduler)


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
) -> Results:
    """Rank algorithms by their error on range queries. `data` is files, generated shapes' names, or named arrays."""
    domains = [parse_domain(part) for part in str(domain).split(",")]
    sources = find_shapes([data] if isinstance(data, str | os.PathLike) else data, len(domains[0]))
    conditions = RangeConditions(workload or usual_workload(len(domains[0])), norm, public_total, trials, seed)
    grid = ranges_grid(sources, _choices(algorithms), _numbers(epsilon), _numbers(scale), domains, conditions)
    return run_grid(grid, Path(output) if output else None, workers, scheduler)
