"""Making a submission from a ground truth."""

import hashlib
from collections.abc import Sequence

import numpy as np

from visualizer.errors import InputError
from visualizer.metric.counts import GroundTruth, Run, Submission, compact
from visualizer.metric.kernel import Array, chunks

EPSILONS = (1.0, 2.0, 10.0)
MAX_RECORDS = 20


def generator(seed: int | None, *setting: object) -> np.random.Generator:
    """Randomness that belongs to one setting: the same seed gives other settings independent noise."""
    if seed is None:
        return np.random.default_rng()
    return np.random.default_rng(int.from_bytes(hashlib.sha256(repr((int(seed), *setting)).encode()).digest()))


def laplace_baseline(counts: Array, scale: float, rng: np.random.Generator) -> Array:
    """The challenge's baseline: Laplace noise on every count, negatives raised to 0, rounded."""
    parts = (counts[rows] + rng.laplace(0, scale, counts[rows].shape) for rows in chunks(counts))
    return np.concatenate([compact(np.rint(np.maximum(part, 0))) for part in parts])


def privatize(
    truth: GroundTruth,
    mechanism: str = "laplace",
    epsilons: Sequence[float] = EPSILONS,
    max_records: int = MAX_RECORDS,
    seed: int | None = None,
) -> Submission:
    if mechanism != "laplace":
        raise InputError(f"There is no mechanism called {mechanism!r}. Choose from: laplace.")
    if min(epsilons) < 1e-6:
        raise InputError(f"--epsilon must be at least 0.000001, not {min(epsilons):g}.")
    runs = (
        Run(epsilon, laplace_baseline(truth.counts, max_records / epsilon, generator(seed, mechanism, epsilon)))
        for epsilon in sorted(epsilons)
    )
    return Submission(mechanism, truth, tuple(runs))
