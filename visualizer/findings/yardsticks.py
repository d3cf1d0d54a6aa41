"""Yardsticks: what sampling error alone, or the baseline's noise, does to the score."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

import numpy as np

from visualizer import progress
from visualizer.measures.pie_chart.kernel import FEW_TYPES, score_filled, score_segments
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.mechanisms.budget import generator
from visualizer.mechanisms.privatizing import laplace_baseline
from visualizer.model.arrays import Array, FilledCells, chunks
from visualizer.model.counts import GroundTruth

DRAWS = 200
FRACTIONS = (0.01, 0.02, 0.05, 0.1, 0.15, 0.25, 0.35, 0.5, 0.6, 0.75, 0.9, 0.97)
# Estimates of a mean use a random part of the segments past this many cells.
WORKING_CELLS = 3_000_000
_CELLS_DRAWN = 500_000_000
_LEAST_DRAWS = 5
_CELLS_AT_ONCE = 700_000
# Random bits come in words of this many. Past _MOST_BITS, NumPy's binomial is quicker than counting them.
_WORD, _MOST_BITS = 64, 1024
_WORDS_IN_CACHE = 2**16
# So few counts over a word cost little with the binomial, which keeps what each seed has always given for them.
_FEW_LARGE = 50_000


@dataclass(frozen=True, eq=False)
class Sampling:
    """The 50% sampling benchmark: each segment's mean over the draws, and each draw's mean over the segments."""

    by_segment: Array
    by_draw: Array

    @property
    def mean(self) -> float:
        return float(self.by_draw.mean())


@dataclass(frozen=True)
class SampleCurve:
    """The mean score of one sample, scaled up, against the whole truth."""

    fractions: tuple[float, ...]
    means: tuple[float, ...]

    def equivalent(self, mean: float) -> float:
        """The smallest sample that scores this well."""
        means, fractions = np.array([0, *self.means, 1]), np.array([0, *self.fractions, 1])
        above = int(np.argmax(means >= min(mean, 1)))
        around = slice(max(above - 1, 0), above + 1)
        return float(np.interp(mean, means[around], fractions[around]))


def working_rows(truth: GroundTruth) -> Array | slice:
    if truth.counts.size <= WORKING_CELLS:
        return slice(None)
    kept = max(WORKING_CELLS // len(truth.types), 1)
    return np.sort(np.random.default_rng(0).choice(len(truth.counts), kept, replace=False))


def repeated(counts: Array) -> Array:
    """Repeat the segments when there are few, so that one draw of noise on them gives a steady mean."""
    times = min(6000 // len(counts), WORKING_CELLS // counts.size, 40)
    return np.tile(counts, (times, 1)) if times > 1 else counts


def working_counts(truth: GroundTruth) -> Array:
    return repeated(truth.counts[working_rows(truth)])


class HalfSampler:
    """Keeps each record with probability one half.

    Each record gets a random bit, and the ones are counted. That is exact, and far quicker than NumPy's binomial.
    """

    def __init__(self, counts: Array, rng: np.random.Generator) -> None:
        flat = counts.ravel()
        self._counts, self._rng = counts, rng
        most = _MOST_BITS if np.count_nonzero(flat > _WORD) > _FEW_LARGE else _WORD
        small, large = np.flatnonzero((flat > 0) & (flat <= most)), np.flatnonzero(flat > most)
        self._large_sizes = flat[large].astype(np.int64)
        # A count takes some whole words and a last one, which is masked. With the longest counts first, those that
        # need one more word are always at the start.
        whole, last = np.divmod(flat[small].astype(np.int16) - 1, _WORD)
        order = np.argsort(-whole, kind="stable")
        self._masks = ~np.uint64(0) >> (_WORD - 1 - last[order]).astype(np.uint64)
        self._needing_more = [np.count_nonzero(whole > words) for words in range(whole.max(initial=0))]
        # Counts are drawn in this order, and every 0 is then read from the place after the last.
        drawn = np.concatenate([small[order], large])
        self._places = np.full(counts.shape, len(drawn))
        self._places.ravel()[drawn] = np.arange(len(drawn))

    def draw(self) -> Array:
        random_words, small = self._rng.bit_generator.random_raw, len(self._masks)
        kept = np.zeros(small + len(self._large_sizes) + 1, self._counts.dtype)
        for start in range(0, small, _WORDS_IN_CACHE):
            masks = self._masks[start : start + _WORDS_IN_CACHE]
            bits = random_words(len(masks))
            kept[start : start + len(masks)] = np.bitwise_count(np.bitwise_and(bits, masks, out=bits))
        for cells in self._needing_more:
            kept[:cells] += np.bitwise_count(random_words(cells))
        kept[small:-1] = self._rng.binomial(self._large_sizes, 0.5)
        return kept.take(self._places)

    def pairs(self, number: int) -> tuple[Array, Array]:
        """The first samples of that many pairs, end to end, and then the second ones."""
        samples = [self.draw() for _ in range(2 * number)]
        return np.concatenate(samples[::2]), np.concatenate(samples[1::2])


def half_against_half(counts: Array, parameters: Parameters, seed: int, draws: int) -> Sampling:
    by_segment, by_draw = np.zeros(len(counts)), np.zeros(draws)
    parts, rng = list(chunks(counts)), generator(seed, "halves")
    for number, rows in enumerate(parts):
        for draw, scores in enumerate(_scores_of_halves(counts[rows], parameters, rng, draws)):
            progress.report("Sampling the ground truth", number * draws + draw + 1, len(parts) * draws)
            by_segment[rows] += scores
            by_draw[draw] += scores.sum()
    return Sampling(by_segment / draws, by_draw / len(counts))


def _scores_of_halves(counts: Array, parameters: Parameters, rng: np.random.Generator, draws: int) -> Iterator[Array]:
    """Each draw's scores. Several small draws are scored as one table, since every call on NumPy has its cost."""
    # With many types most cells are 0 in every sample, and are left out.
    is_wide = counts.shape[1] > FEW_TYPES
    sampled = counts[counts > 0] if is_wide else counts
    most = _CELLS_AT_ONCE // max(sampled.size, counts.size // 8)
    at_once = max(number for number in range(1, draws + 1) if draws % number == 0 and number <= max(most, 1))
    score = partial(score_filled, FilledCells(np.tile(counts, (at_once, 1)))) if is_wide else score_segments
    sampler = HalfSampler(sampled, rng)
    # One thread draws the next pairs, in the seed's order, while this one scores the last.
    with ThreadPoolExecutor(1) as drawing:
        coming = drawing.submit(sampler.pairs, at_once)
        for drawn in range(at_once, draws + 1, at_once):
            first, second = coming.result()
            if drawn < draws:
                coming = drawing.submit(sampler.pairs, at_once)
            yield from score(first, second, parameters).score.reshape(at_once, -1)


def sampling_benchmark(truth: GroundTruth, parameters: Parameters, seed: int) -> Sampling | None:
    """Two independent 50% samples, one scored against the other. None for fractional counts."""
    if truth.fractional:
        return None
    draws = int(np.clip(_CELLS_DRAWN // truth.counts.size, _LEAST_DRAWS, DRAWS))
    return half_against_half(truth.counts, parameters, seed, draws)


def sample_curve(truth: GroundTruth, parameters: Parameters, seed: int) -> SampleCurve | None:
    if truth.fractional:
        return None
    counts = working_counts(truth)
    cells = np.flatnonzero(counts)
    sizes, sample = counts.ravel()[cells].astype(np.int64), np.zeros(counts.shape)
    means = []
    for fraction in progress.steps(FRACTIONS, "Finding the equivalent sample"):
        sample.ravel()[cells] = generator(seed, "sample", fraction).binomial(sizes, fraction) / fraction
        means.append(float(score_segments(counts, sample, parameters).score.mean()))
    return SampleCurve(FRACTIONS, tuple(np.maximum.accumulate(means).tolist()))


def baseline_mean(truth: GroundTruth, parameters: Parameters, scale: float, seed: int) -> float:
    """The mean score of the Laplace baseline at a noise scale."""
    counts = working_counts(truth)
    noisy = laplace_baseline(counts, scale, generator(seed, "yardstick", scale))
    return float(score_segments(counts, noisy, parameters).score.mean())
