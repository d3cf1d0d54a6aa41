"""What would help, found by trying it: on the submission's own counts, and with the baseline."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np

from visualizer import progress
from visualizer.assessment.verdicts import AssessmentSettings, is_empty, is_faithful
from visualizer.findings.yardsticks import repeated, working_counts
from visualizer.measures.pie_chart.kernel import Components, score_segments
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.mechanisms.budget import generator
from visualizer.model.arrays import Array, chunks
from visualizer.model.atlas import Atlas
from visualizer.model.counts import GroundTruth
from visualizer.model.grouping import Grouping, Pairs, longer_periods
from visualizer.model.merging import merged_areas
from visualizer.model.regrouping import Regrouper
from visualizer.repairs.gains import RepairTrials

EPSILON_RANGE = (0.001, 10_000.0)
NeededEpsilons = tuple[float | None, float | None]
Untried = Literal["one_period", "nothing_to_merge", "no_map", "no_epsilon"]


@dataclass(frozen=True)
class TrialScore:
    mean: float
    share_faithful: float


@dataclass(frozen=True)
class TriedLevel:
    """Segments at one level of detail, `privatized` again by the baseline (None with no epsilon) or `summed`.

    `period` is the longer period, if any. `areas` is how many regions a merge leaves, or None with no merge.
    """

    period: str | None
    areas: int | None
    segments: int
    privatized: TrialScore | None
    summed: TrialScore

    @property
    def key(self) -> str:
        return "+".join(filter(None, [self.period, "merge" if self.areas else None])) or "unchanged"


@dataclass(frozen=True)
class TriedLevels:
    """`levels[0]` leaves the segments as they are. `merged` pairs each merged region's label with its area."""

    levels: tuple[TriedLevel, ...]
    merged: Pairs
    untried: tuple[Untried, ...]


def outcome(segments: Components, settings: AssessmentSettings) -> TrialScore:
    judged = int((~is_empty(segments)).sum())
    return TrialScore(float(segments.score.mean()), int(is_faithful(segments, settings).sum()) / (judged or 1))


def faithful_once_repaired(run: ScoredRun, trials: RepairTrials, settings: AssessmentSettings) -> float:
    """The share of the segments that are faithful after the best repair."""
    faithful, judged = is_faithful(run.segments, settings), ~is_empty(run.segments)
    counts = np.array([faithful.sum(), judged.sum()], float)
    if (tried := trials.tried) and (after := tried.after.get(trials.best.name)):
        before = [faithful[tried.rows].sum(), judged[tried.rows].sum()]
        counts += tried.weight * np.subtract([is_faithful(after, settings).sum(), (~is_empty(after)).sum()], before)
    return float(np.clip(counts[0] / max(counts[1], 1), 0, 1))


def _published(counts: Array, noise: Array) -> Array:
    """What the baseline publishes with this noise, which is overwritten."""
    noise += counts
    return np.asarray(np.rint(noise.clip(0, np.inf, out=noise), out=noise))


def needed_epsilons(truth: GroundTruth, parameters: Parameters, settings: AssessmentSettings) -> NeededEpsilons:
    """The least epsilon at which the baseline's mean reaches the trust level, and at which half is faithful."""
    counts = working_counts(truth)
    # One draw of noise serves every epsilon, so that the search sees a smooth curve.
    noise = generator(settings.seed, "needed").laplace(0, settings.max_records, counts.shape)

    # The two searches begin alike.
    @cache
    def outcome_at(epsilon: float) -> TrialScore:
        return outcome(score_segments(counts, _published(counts, noise / epsilon), parameters), settings)

    def least(measure: str, goal: float) -> float | None:
        low, high = EPSILON_RANGE
        for _ in progress.steps(range(10), "Finding the epsilon needed"):
            middle = (low * high) ** 0.5
            reached = getattr(outcome_at(middle), measure) >= goal
            low, high = (low, middle) if reached else (middle, high)
        return None if high == EPSILON_RANGE[1] else float(f"{high:.2g}")

    return least("mean", settings.trust), least("share_faithful", 0.5)


def try_levels(run: ScoredRun, atlas: Atlas, settings: AssessmentSettings) -> TriedLevels:
    truth = run.truth
    periods, merged = longer_periods(truth.periods)[:3], merged_areas(truth, atlas.neighbours)
    groupings = [Grouping(period) for period in (None, *periods)]
    untried: list[Untried] = [] if periods else ["one_period"]
    if merged:
        groupings += [Grouping(period, merged) for period in (None, *periods[:1])]
    else:
        untried.append("nothing_to_merge" if atlas.drawn else "no_map")
    if run.epsilon is None:
        untried.append("no_epsilon")
    levels = [_try(run, grouping, settings) for grouping in progress.steps(groupings, "Trying coarser segments")]
    return TriedLevels(tuple(levels), merged, tuple(untried))


def _noisy(counts: Array, scale: float, rng: np.random.Generator) -> Array:
    """The baseline's counts. An exponential with a random sign is Laplace noise, in half of NumPy's own time."""
    noise = rng.exponential(scale, counts.shape)
    noise *= rng.integers(2, size=counts.shape, dtype=bool).view(np.int8) * 2 - 1
    published = _published(counts, noise)
    return published.astype(np.min_scalar_type(int(published.max(initial=0))))


def _try(run: ScoredRun, grouping: Grouping, settings: AssessmentSettings) -> TriedLevel:
    regrouper = Regrouper(run.truth, grouping)
    true, again = regrouper.truth.counts, None
    areas = len(regrouper.truth.regions) if grouping.regions else None
    if run.epsilon is not None:
        tiled, rng = repeated(true), generator(settings.seed, "remedy", grouping.period or "", areas or 0)
        noisy = np.concatenate([_noisy(tiled[rows], settings.max_records / run.epsilon, rng) for rows in chunks(tiled)])
        again = outcome(score_segments(tiled, noisy, run.parameters), settings)
    summed = outcome(score_segments(true, regrouper.counts(run.counts), run.parameters), settings)
    return TriedLevel(grouping.period, areas, len(true), again, summed)
