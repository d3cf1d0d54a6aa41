"""Runs whose noise is the same, so that one can be used to take it out of the other."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import ClassVar

import numpy as np

from visualizer.findings.broad_patterns import pattern_guesses
from visualizer.findings.yardsticks import working_rows
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.model.arrays import Array
from visualizer.model.counts import GroundTruth

_SHARED = 0.9
_LEAST_CELLS = 30
# A bias that two runs have in common survives every blend of them. Where it alone makes their errors correlate at
# 0.9, it is at least 0.81 of the smaller squared error, so a blend that leaves less than this has cancelled noise.
_LEFT_BY_BLENDING = 0.7


@dataclass(frozen=True, eq=False)
class SharedNoise:
    code: ClassVar[str] = "shared_noise"
    first: ScoredRun
    second: ScoredRun
    correlation: float


def find_shared_noise(truth: GroundTruth, runs: Sequence[ScoredRun]) -> tuple[SharedNoise, ...]:
    rows, types = working_rows(truth), len(truth.types)
    true = truth.counts[rows]
    if true.size < _LEAST_CELLS:
        return ()
    cells = slice(None, None, true.size // 200_000 + 1)
    features, weights = _explanations(truth, rows, cells)
    errors = np.array([run.counts[rows, :types].ravel()[cells] for run in runs], float) - true.ravel()[cells]
    errors *= weights
    noises = errors - np.linalg.lstsq(features.T, errors.T, rcond=1e-9)[0].T @ features
    noisy = [
        (run, noise)
        for run, error, noise in zip(runs, errors, noises, strict=True)
        if np.linalg.norm(noise) > 1e-6 * np.linalg.norm(error)
    ]
    found = []
    for (first, one), (second, other) in combinations(noisy, 2):
        correlation = float(one @ other / np.linalg.norm(one) / np.linalg.norm(other))
        if abs(correlation) >= _SHARED and _blending_cancels(one, other):
            found.append(SharedNoise(first, second, correlation))
    return tuple(found)


def _blending_cancels(one: Array, other: Array) -> bool:
    """Whether some `w * first + (1 - w) * second` is much closer to the truth than either run is."""
    step = other - one
    if not step.any():
        return False
    best = one - step * (one @ step) / (step @ step)
    return bool(best @ best < _LEFT_BY_BLENDING * min(one @ one, other @ other))


def _explanations(truth: GroundTruth, rows: Array | slice, cells: slice) -> tuple[Array, Array]:
    """The weighted patterns of error that the truth explains, one a row, and the weight of each cell.

    Independent runs of one algorithm share its bias: clipping lifts small counts, and smoothing pulls toward
    averages. That is taken out first, so that it neither passes for noise nor hides it.
    """
    count = truth.counts[rows].ravel()[cells].astype(float)
    guesses = [guess.ravel()[cells].copy() for guess in pattern_guesses(truth, rows)]
    weights = 1 / np.sqrt(1 + count + (guesses or [count])[-1])
    features = [np.ones_like(count), count, *guesses, *(np.exp(-count / scale) for scale in (1, 4, 16))]
    return np.array(features) * weights, weights
