"""Runs that are closer to the truth than privacy allows.

`score` calls `find_too_good`, so whatever loads SciPy is imported only once the cheap tests have passed.
"""

import math
from dataclasses import dataclass
from typing import ClassVar, Literal

import numpy as np

from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.model.arrays import Array, chunks, row_totals

# Smaller counts prove nothing: an algorithm can get them right by guessing 0.
LARGE_COUNT = 10
_LEAST_COUNTS = 30
_NEARLY_ALL = 0.9
# An honest algorithm may cut people down to this share of their records, and its noise with them.
_CAPPED = 0.2


@dataclass(frozen=True, eq=False)
class TooGood:
    """Too many large counts are exactly right: a `share` of them, where the stated epsilon allows `allowed`."""

    code: ClassVar[str] = "too_good"
    segments: Array
    reason: Literal["copy", "no_epsilon", "beyond_epsilon"]
    share: float
    allowed: float | None = None


@dataclass(frozen=True, eq=False)
class LowNoise:
    """Large counts are off by `error` on average, where the baseline at `max_records` has noise of this `scale`."""

    code: ClassVar[str] = "low_noise"
    segments: Array
    error: float
    scale: float
    max_records: int


def find_missing_noise(run: ScoredRun, max_records: int) -> TooGood | LowNoise | None:
    """Look for signs that the run has less noise than its epsilon needs, and give the graver one."""
    return find_too_good(run) or _low_noise(run, max_records)


def find_too_good(run: ScoredRun) -> TooGood | None:
    true, private = run.truth.counts, run.counts
    if run.truth.totals.any() and all(np.array_equal(true[rows], private[rows]) for rows in chunks(true)):
        return TooGood(_most_first(run.truth.totals), "copy", 1)
    large, exact = 0, np.zeros(len(true), int)
    for rows in chunks(true):
        is_large = true[rows] >= LARGE_COUNT
        large += int(np.count_nonzero(is_large))
        exact[rows] = row_totals((is_large & (true[rows] == private[rows])).view(np.uint8))
    share = float(exact.sum() / max(large, 1))
    if run.epsilon is None:
        return (
            TooGood(_most_first(exact), "no_epsilon", share)
            if large >= _LEAST_COUNTS and share >= _NEARLY_ALL
            else None
        )
    # No private algorithm is exactly right more often than the geometric mechanism at one record a person.
    allowed = math.tanh(run.epsilon / 2)
    if share <= allowed + (1 - allowed) / 4:
        return None
    from scipy import special

    if special.bdtrc(exact.sum() - 1, large, allowed) > 1e-6:
        return None
    return TooGood(_most_first(exact), "beyond_epsilon", share, allowed)


def _low_noise(run: ScoredRun, max_records: int) -> LowNoise | None:
    """Small errors alone are no fault, since smoothing gets regular data nearly right at any epsilon.

    So each count is allowed the smaller of two errors: that of the least honest noise, and that of guessing it from
    the truth's broad patterns. A run is named when it clearly has less than half of that.
    """
    from visualizer.findings.broad_patterns import pattern_guesses
    from visualizer.findings.yardsticks import working_rows

    if run.epsilon is None:
        return None
    rows, scale = working_rows(run.truth), max_records / run.epsilon
    true = run.truth.counts[rows]
    large = true >= LARGE_COUNT
    errors = np.abs(run.counts[rows][large].astype(float) - true[large])
    # The geometric mechanism's mean error. Below 1 it is about the chance that a count is wrong at all.
    least_noise = 1 / math.sinh(min(1 / (_CAPPED * scale), 700))
    if len(errors) * min(least_noise, 1) < _LEAST_COUNTS:
        return None
    at_most = errors.mean() + 3 * errors.std(ddof=1) / math.sqrt(len(errors))
    if at_most >= least_noise / 2:
        return None
    for guess in pattern_guesses(run.truth, rows):
        if at_most >= np.minimum(np.abs(guess[large] - true[large]), least_noise).mean() / 2:
            return None
    evidence = np.zeros(run.maximum, int)
    evidence[rows] = large.sum(axis=1)
    return LowNoise(_most_first(evidence), float(errors.mean()), scale, max_records)


def _most_first(amounts: Array) -> Array:
    return np.argsort(-amounts, kind="stable")[: np.count_nonzero(amounts)]
