"""Benchmarks of algorithms that answer range queries on a histogram."""

import math
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from visualizer import defaults
from visualizer.bench.generator import domain_text, draw_records, to_domain
from visualizer.bench.grid import KEYS, Grid, Row, Task, check_grid, fingerprint, revisions_of
from visualizer.errors import InputError
from visualizer.mechanisms.budget import Budget, checked_epsilons, generator
from visualizer.mechanisms.histograms import ALGORITHMS, BASELINES
from visualizer.mechanisms.histograms.choosing import Decision, choose
from visualizer.mechanisms.histograms.groups import Histogram
from visualizer.mechanisms.plugins import Choice, Plugin, resolve_choices
from visualizer.mechanisms.workloads import Domain, make_workload
from visualizer.model.arrays import Array
from visualizer.settings import checked_whole

_BIAS_RUNS = 30


@dataclass(frozen=True)
class RangeConditions:
    workload: str
    norm: str = defaults.NORM
    public_total: bool = False
    trials: int = defaults.RANGE_TRIALS
    seed: int = defaults.SEED


def fitting_algorithms(dimensions: int) -> list[str]:
    return [name for name, algorithm in ALGORITHMS.items() if dimensions in algorithm.dimensions]


def usual_workload(dimensions: int) -> str:
    return "prefix" if dimensions == 1 else "random-range:2000"


def ranges_grid(
    sources: Mapping[str, Array],
    algorithms: Sequence[Choice] | None,
    epsilons: Sequence[float],
    scales: Sequence[float],
    domains: Sequence[Domain],
    conditions: RangeConditions,
    truth_name: str | None = None,
) -> Grid:
    """Every combination, with the two baselines always among the algorithms."""
    dimensions = len(domains[0])
    if any(len(domain) != dimensions for domain in domains):
        raise InputError("`--domain` mixes one and two dimensions. Run each kind on its own.")
    if conditions.norm not in ("l1", "l2"):
        raise InputError(f"`--norm` must be l1 or l2, not {conditions.norm!r}.")
    chosen = resolve_choices([*BASELINES, *(algorithms or fitting_algorithms(dimensions))], ALGORITHMS, "algorithm")
    for name, plugin in chosen.items():
        if not plugin and dimensions not in ALGORITHMS[name].dimensions:
            raise InputError(
                f"{name} cannot take the domain {domain_text(domains[0])}. These can: "
                f"{', '.join(fitting_algorithms(dimensions))}."
            )
    sizes = sorted({checked_whole("scale", scale, 1, 10**15) for scale in scales})
    choices: tuple[Sequence[Any], ...] = (
        list(sources),
        list(dict.fromkeys(domains)),
        sizes,
        checked_epsilons(epsilons),
        list(chosen),
    )
    check_grid(math.prod(map(len, choices)), conditions.trials, max(map(math.prod, domains)), conditions.seed)
    make_workload(conditions.workload, domains[0], conditions.seed)
    shapes = {(name, domain): to_domain(name, source, domain) for name, source in sources.items() for domain in domains}
    tasks = []
    for name, domain, scale, epsilon, algorithm in product(*choices):
        setting = dict(zip(KEYS["ranges"], (name, domain_text(domain), scale, epsilon, algorithm), strict=True))
        tasks.append(Task(setting, partial(measure, setting, shapes[name, domain], chosen[algorithm], conditions)))
    notices = [
        f"{name} has only {domain_text(sources[name].shape)} cells, so each is spread evenly over the finer "
        f"domain {domain_text(domain)}."
        for name, domain in shapes
        if np.less(sources[name].shape, domain).any()
    ]
    fingerprints = {name: fingerprint(source) for name, source in sources.items()}
    return Grid("ranges", asdict(conditions), fingerprints, revisions_of(chosen), tasks, notices, truth_name)


def _trial(
    setting: Row, shape: Array, conditions: RangeConditions, trial: int, repeat: int = 0
) -> tuple[Histogram, np.random.Generator]:
    """A trial's sample, which every algorithm shares, and the source of this algorithm's noise."""
    seed, scale = conditions.seed, setting["scale"]
    counts = draw_records(shape, scale, generator(seed, "records", setting["dataset"], shape.shape, scale, trial))
    rng = generator(seed, *(setting[key] for key in KEYS["ranges"]), trial, repeat)
    workload, total = make_workload(conditions.workload, shape.shape, seed), scale if conditions.public_total else None
    return Histogram(counts, workload, total), rng


def one_run(
    setting: Row, shape: Array, plugin: Plugin | None, conditions: RangeConditions, trial: int, repeat: int = 0
) -> tuple[Array, Array]:
    """A trial's sample, and one noisy version of it."""
    (data, rng), epsilon = _trial(setting, shape, conditions, trial, repeat), setting["epsilon"]
    if plugin:
        return data.counts, plugin(data.counts, epsilon, rng=rng, workload=data.workload, total=data.known_total)
    return data.counts, ALGORITHMS[setting["algorithm"]].run(data, Budget(epsilon, rng))


def auto_decision(setting: Row, shape: Array, conditions: RangeConditions, trial: int) -> Decision:
    """What auto chose in a trial, found by drawing the same noise again."""
    data, rng = _trial(setting, shape, conditions, trial)
    return choose(data, Budget(setting["epsilon"], rng))[1]


def _auto_choices(setting: Row, shape: Array, conditions: RangeConditions) -> Row:
    """How often each algorithm was chosen, the commonest first, and the reasons for that one in one trial."""
    decisions = [auto_decision(setting, shape, conditions, trial) for trial in range(conditions.trials)]
    choices = Counter(decision.algorithm for decision in decisions).most_common()
    example = next(decision for decision in decisions if decision.algorithm == choices[0][0])
    return {"choices": dict(choices), "reasons": [reason._asdict() for reason in example.reasons]}


def measure(setting: Row, shape: Array, plugin: Plugin | None, conditions: RangeConditions) -> Row:
    workload = make_workload(conditions.workload, shape.shape, conditions.seed)

    def mistakes(trial: int, repeat: int = 0) -> Array:
        counts, noisy = one_run(setting, shape, plugin, conditions, trial, repeat)
        return workload.answer(noisy - counts) / float(setting["scale"] * len(workload))

    def size(values: Array) -> float:
        return float(np.abs(values).sum() if conditions.norm == "l1" else np.sqrt(np.square(values).sum()))

    started = time.thread_time()
    errors = [size(mistakes(trial)) for trial in range(conditions.trials)]
    seconds = (time.thread_time() - started) / conditions.trials
    repeats = np.array([mistakes(0, repeat) for repeat in range(min(conditions.trials, _BIAS_RUNS))])
    squared, variance = np.square(repeats).mean(axis=0).sum(), repeats.var(axis=0, ddof=1).sum()
    return {
        "trials": conditions.trials,
        "mean_error": float(np.mean(errors)),
        "p95_error": float(np.percentile(errors, 95)),
        "bias_share": float(np.clip(1 - variance / squared, 0, 1)) if squared else 0.0,
        "seconds_per_run": seconds,
        "losses": errors,
        **(_auto_choices(setting, shape, conditions) if setting["algorithm"] == "auto" and shape.ndim == 1 else {}),
    }
