"""The five questions that the metric's authors leave open: the facts that answer them for the data at hand."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from visualizer import progress
from visualizer.assessment.verdicts import AssessmentSettings
from visualizer.findings.yardsticks import Sampling, half_against_half, working_counts, working_rows
from visualizer.measures.pie_chart.kernel import score_segments
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.mechanisms.budget import generator
from visualizer.mechanisms.privatizing import laplace_baseline
from visualizer.model.arrays import Array
from visualizer.model.counts import group_means
from visualizer.tuning.experiments import NOISE_SCALES

TYPE_COUNTS = (5, 10, 20, 50, 100, 200, 500)
PENALTIES = (0, 0.2, 0.4, 0.6, 0.8, 1)
FACTORS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.7, 1, 1.4, 2, 3, 5, 10, 20, 50, 100)
_THRESHOLDS = (0.03, 0.1, 0.2)
# A higher FT helps when it adds more than this to the mean score.
_HELPS = 0.02


@dataclass(frozen=True)
class Unanswered:
    """A question that this data cannot answer. The `reason` is "no_records", "one_type" or "fractional"."""

    reason: str


@dataclass(frozen=True)
class MoreTypes:
    """The baseline on a simulated power law: for each noise scale, a mean score at each of TYPE_COUNTS."""

    exponent: float
    means: dict[float, list[float]]


@dataclass(frozen=True)
class HarsherPenalty:
    """The mean scores of the run and of the sampling benchmark, at each of PENALTIES."""

    own: list[float]
    sampling: list[float] | None


@dataclass(frozen=True)
class OneWrongSlice:
    """The mean scores when each segment's largest slice is multiplied by each of FACTORS.

    `allowed` is the least and the greatest factor between which the score reaches the sampling `benchmark`.
    """

    scores: list[float]
    distances: list[float]
    benchmark: float | None
    allowed: tuple[float, float] | None


@dataclass(frozen=True)
class SmallSegments:
    """For each FT, the mean score at each of `sizes`. `best_higher` is the FT over `given` that suits small ones."""

    sizes: list[float]
    means: dict[float, list[float]]
    given: float
    best_higher: float | None

    @property
    def helps(self) -> bool:
        return self.best_higher is not None and self.means[self.best_higher][0] > self.means[self.given][0] + _HELPS


@dataclass(frozen=True)
class Feasible:
    """Mean scores at each of `sizes`, and the shares of segments and records that are stable.

    A stable segment has a true pie, and reaches the trust level under sampling. Segments without records do not
    count. `stable_from` is the size from which the typical segment reaches that level, if smaller ones do not.
    """

    sizes: list[float]
    own: list[float]
    sampling: list[float]
    benchmark: float
    stable_segments: float
    stable_records: float
    stable_from: float | None


Fact = Unanswered | MoreTypes | HarsherPenalty | OneWrongSlice | SmallSegments | Feasible


def question_facts(run: ScoredRun, sampling: Sampling | None, settings: AssessmentSettings) -> dict[str, Fact]:
    questions: dict[str, Callable[[], Fact]] = {
        "more_types": lambda: more_types(run, settings.seed),
        "harsher_penalty": lambda: harsher_penalty(run, settings.seed),
        "one_wrong_slice": lambda: one_wrong_slice(run, sampling),
        "small_segments": lambda: small_segments(run),
        "feasible": lambda: feasible(run, sampling, settings.trust),
    }
    if not run.truth.totals.any():
        return dict.fromkeys(questions, Unanswered("no_records"))
    return {key: questions[key]() for key in progress.steps(list(questions), "Answering the questions")}


def more_types(run: ScoredRun, seed: int) -> MoreTypes | Unanswered:
    rng = generator(seed, "types")
    totals = np.sort(run.truth.counts.sum(axis=0, dtype=float))[::-1]
    totals = totals[totals > 0]
    if len(totals) < 2:
        return Unanswered("one_type")
    exponent = -np.polyfit(np.log(np.arange(1, len(totals) + 1)), np.log(totals), 1, w=np.sqrt(totals))[0]
    sizes = np.ceil(rng.choice(run.truth.totals, 600)).astype(np.int64)
    means: dict[float, list[float]] = {scale: [] for scale in NOISE_SCALES}
    for types in TYPE_COUNTS:
        shape = np.arange(1, types + 1) ** -exponent
        counts = rng.multinomial(sizes, shape / shape.sum())
        for scale, line in means.items():
            noisy = laplace_baseline(counts, scale, rng)
            line.append(float(score_segments(counts, noisy, run.parameters).score.mean()))
    return MoreTypes(float(exponent), means)


def harsher_penalty(run: ScoredRun, seed: int) -> HarsherPenalty:
    own = [float(replace(run.segments, mpp=run.segments.invented * penalty).score.mean()) for penalty in PENALTIES]
    if run.truth.fractional:
        return HarsherPenalty(own, None)
    counts = working_counts(run.truth)
    variations = (replace(run.parameters, presence_penalty=penalty) for penalty in PENALTIES)
    return HarsherPenalty(own, [half_against_half(counts, varied, seed, 5).mean for varied in variations])


def one_wrong_slice(run: ScoredRun, sampling: Sampling | None) -> OneWrongSlice:
    counts = run.truth.counts[working_rows(run.truth)]
    largest, wrong = (np.arange(len(counts)), counts.argmax(axis=1)), counts.astype(float)
    scores, distances = [], []
    for factor in FACTORS:
        wrong[largest] = counts[largest] * float(factor)
        segments = score_segments(counts, wrong, run.parameters)
        scores.append(float(segments.score.mean()))
        distances.append(float(segments.jsd.mean()))
    if sampling is None:
        return OneWrongSlice(scores, distances, None, None)
    low = high = FACTORS.index(1)
    while low > 0 and scores[low - 1] >= sampling.mean:
        low -= 1
    while high < len(scores) - 1 and scores[high + 1] >= sampling.mean:
        high += 1
    return OneWrongSlice(scores, distances, sampling.mean, (FACTORS[low], FACTORS[high]))


def _size_groups(totals: Array) -> tuple[Array, Array, list[float]]:
    """The segments that have records, the tenth by size that each falls in, and each tenth's median size."""
    kept = np.flatnonzero(totals > 0)
    tenths = np.searchsorted(np.quantile(totals[kept], np.arange(1, 10) / 10), totals[kept])
    groups = np.unique(tenths, return_inverse=True)[1]
    return kept, groups, [float(np.median(totals[kept][groups == group])) for group in range(groups.max() + 1)]


def small_segments(run: ScoredRun) -> SmallSegments:
    kept, groups, sizes = _size_groups(run.truth.totals)
    given, means = run.parameters.frequency_threshold, {}
    for threshold in sorted({given, *_THRESHOLDS}):
        scores = score_segments(run.truth.counts, run.counts, replace(run.parameters, frequency_threshold=threshold))
        means[threshold] = group_means(groups, scores.score[kept], len(sizes)).tolist()
    higher = [threshold for threshold in means if threshold > given]
    return SmallSegments(sizes, means, given, max(higher, key=lambda threshold: means[threshold][0], default=None))


def feasible(run: ScoredRun, sampling: Sampling | None, trust: float) -> Feasible | Unanswered:
    if sampling is None:
        return Unanswered("fractional")
    totals = run.truth.totals
    kept, groups, sizes = _size_groups(totals)
    own, halves = (
        group_means(groups, scores[kept], len(sizes)) for scores in (run.segments.score, sampling.by_segment)
    )
    # Two blank pies score 1, which is no sign of a stable pie.
    stable = (sampling.by_segment >= trust) & (run.segments.truth_slices > 0)
    crosses = stable.any() and halves[-1] >= trust > halves[0]
    return Feasible(
        sizes,
        own.tolist(),
        halves.tolist(),
        sampling.mean,
        float(stable[kept].mean()),
        float(totals[stable].sum() / totals.sum()),
        sizes[np.flatnonzero(halves < trust)[-1] + 1] if crosses else None,
    )
