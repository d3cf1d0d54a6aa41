"""Simulated histograms to learn from. Nothing here reads a file."""

import math
from functools import reduce

import numpy as np

from visualizer.bench.generator import draw_records
from visualizer.bench.range_benchmark import usual_workload
from visualizer.mechanisms.histograms.groups import Histogram
from visualizer.mechanisms.workloads import Domain, make_workload
from visualizer.model.arrays import Array

QUERIES = ("cells", "ranges")
_DOMAINS: dict[int, list[Domain]] = {1: [(256,), (1024,), (1024,), (4096,)], 2: [(32, 32), (64, 64)]}


def log_uniform(low: float, high: float, rng: np.random.Generator) -> float:
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def _outline(domain: Domain, rng: np.random.Generator) -> Array:
    """Bumps, power laws, steps or spikes, of random number, place and width."""
    places = np.stack([axis / side for axis, side in zip(np.indices(domain), domain, strict=True)], axis=-1)
    kind, parts = rng.choice(["bumps", "power-law", "steps", "spikes"]), round(log_uniform(1, 20, rng))

    def distances() -> Array:
        centre = rng.random(len(domain)) * (rng.random() < 0.7)
        return np.asarray(np.linalg.norm(places - centre, axis=-1))

    if kind == "bumps":
        bumps = (np.exp(-((distances() / log_uniform(0.01, 0.4, rng)) ** 2)) * rng.random() for _ in range(parts))
        return reduce(np.add, bumps)
    if kind == "power-law":
        power, core = rng.uniform(0.5, 2.5) * len(domain), log_uniform(0.001, 0.05, rng)
        return reduce(np.add, ((distances() + core) ** -power * rng.random() for _ in range(1 + parts // 5)))
    if kind == "steps":
        heights = rng.random((parts + 1,) * len(domain)) ** 3
        return np.asarray(heights[tuple(np.moveaxis(places * (parts + 1), -1, 0).astype(int))])
    return np.asarray(rng.pareto(1.5, domain) * (rng.random(domain) < log_uniform(0.005, 0.5, rng)))


def random_shape(domain: Domain, rng: np.random.Generator) -> Array:
    """An outline that may be roughened, and may have its thinnest cells emptied."""
    shape = _outline(domain, rng) * rng.lognormal(0, log_uniform(0.03, 1.5, rng), domain)
    if rng.random() < 0.4:
        shape[shape < np.quantile(shape, rng.uniform(0.1, 0.98))] = 0
    return np.asarray(shape / shape.sum()) if shape.any() else random_shape(domain, rng)


def random_case(dimensions: int, signal: float, queries: str, rng: np.random.Generator) -> tuple[Histogram, float]:
    """A histogram and an epsilon whose records × epsilon is `signal`. `queries` is one of `QUERIES`."""
    domain, epsilon = _DOMAINS[dimensions][rng.integers(len(_DOMAINS[dimensions]))], float(rng.choice([0.1, 1]))
    workload = make_workload("identity" if queries == "cells" else usual_workload(dimensions), domain, 0)
    return Histogram(draw_records(random_shape(domain, rng), round(signal / epsilon), rng), workload), epsilon


def log_error(data: Histogram, noisy: Array) -> float:
    return math.log(max(float(np.linalg.norm(data.workload.answer(noisy - data.counts))), 1e-9))
