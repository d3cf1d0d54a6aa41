"""What would help, found by trying it with the baseline."""

import heapq
from dataclasses import dataclass

import numpy as np

from visualizer import progress
from visualizer.analysis.sampling import repeated, working_counts
from visualizer.analysis.verdicts import AssessmentSettings, is_faithful
from visualizer.measures.pie_chart.kernel import Components, score_segments
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.mechanisms.budget import generator
from visualizer.mechanisms.privatizing import laplace_baseline
from visualizer.model.arrays import Array
from visualizer.model.atlas import Atlas
from visualizer.model.counts import GroundTruth, compact
from visualizer.model.periods import GRAINS, coarsen
from visualizer.wording import counted, percent

_EPSILON_RANGE = (0.001, 10_000.0)
Needed = tuple[float | None, float | None]


@dataclass(frozen=True)
class Outcome:
    mean: float
    share_faithful: float


@dataclass(frozen=True)
class Remedy:
    """Coarser segments, `privatized` again by the baseline (None with no epsilon), or `summed` from the run."""

    title: str
    segments: int
    privatized: Outcome | None
    summed: Outcome


@dataclass(frozen=True)
class Remedies:
    """`options[0]` leaves the segments as they are. An epsilon is None when none in reach is enough."""

    options: tuple[Remedy, ...]
    epsilon_for_trust: float | None
    epsilon_for_half: float | None
    untried: tuple[str, ...]


def merge_sparse_regions(volumes: Array, neighbours: tuple[tuple[int, int], ...]) -> Array:
    """A group for each region. The smallest joins its smallest neighbour, until all reach the mean volume."""
    touching: list[set[int]] = [set() for _ in volumes]
    for one, other in neighbours:
        touching[one].add(other)
        touching[other].add(one)
    enough, sizes, groups = volumes.mean(), volumes.tolist(), np.arange(len(volumes))
    queue = sorted((size, region) for region, size in enumerate(sizes))
    while queue:
        size, region = heapq.heappop(queue)
        if size >= enough or size != sizes[region] or not touching[region]:
            continue
        into = min(touching[region], key=lambda other: (sizes[other], other))
        for other in touching[region]:
            touching[other].discard(region)
            if other != into:
                touching[other].add(into)
                touching[into].add(other)
        touching[region] = set()
        groups[groups == region] = into
        sizes[into] += size
        heapq.heappush(queue, (sizes[into], into))
    return groups


def _summed(counts: Array, groups: Array) -> Array:
    order = np.argsort(groups, kind="stable")
    starts = np.flatnonzero(np.diff(groups[order], prepend=-1))
    if len(starts) == len(counts):
        return counts
    # A few types at a time, so that the wide sums of a large cube are never held together.
    columns = np.array_split(counts, min(counts.size // 4_000_000 + 1, counts.shape[1]), axis=1)
    return np.hstack([compact(np.add.reduceat(part[order], starts, dtype=np.float64)) for part in columns])


def _longer_periods(truth: GroundTruth) -> dict[str, Array]:
    """For each way to group the periods, the group of each period."""
    groupings, fewest = {}, len(truth.periods)
    for grain in GRAINS:
        labels = [coarsen(label, grain) or "" for label in truth.periods.labels]
        if all(labels) and len(set(labels)) < fewest:
            fewest = len(set(labels))
            groupings[f"Publish by {grain}"] = np.unique(labels, return_inverse=True)[1]
    if not groupings and fewest > 1:
        groupings[f"Publish all {truth.periods.nouns} together"] = np.zeros(fewest, dtype=int)
    return dict(list(groupings.items())[:3])


def _outcome(segments: Components, settings: AssessmentSettings) -> Outcome:
    return Outcome(float(segments.score.mean()), float(is_faithful(segments, settings).mean()))


def needed_epsilons(truth: GroundTruth, parameters: Parameters, settings: AssessmentSettings) -> Needed:
    """The least epsilon at which the baseline's mean reaches the trust level, and at which half is faithful."""
    counts = working_counts(truth)
    # One draw of noise serves every epsilon, so that the search sees a smooth curve.
    noise = generator(settings.seed, "needed").laplace(0, settings.max_records, counts.shape)

    def least(measure: str, goal: float) -> float | None:
        low, high = _EPSILON_RANGE
        for _ in progress.steps(range(10), "Finding the epsilon needed"):
            middle = (low * high) ** 0.5
            noisy = np.rint(np.maximum(counts + noise / middle, 0))
            reached = getattr(_outcome(score_segments(counts, noisy, parameters), settings), measure) >= goal
            low, high = (low, middle) if reached else (middle, high)
        return None if high == _EPSILON_RANGE[1] else float(f"{high:.2g}")

    return least("mean", settings.trust), least("share_faithful", 0.5)


def try_remedies(run: ScoredRun, atlas: Atlas, settings: AssessmentSettings, needed: Needed) -> Remedies:
    truth, nouns = run.truth, run.truth.regions.nouns
    regions, periods = np.arange(len(truth.regions)), np.arange(len(truth.periods))
    longer = _longer_periods(truth)
    plans = {"As it is": (regions, periods)} | {title: (regions, groups) for title, groups in longer.items()}
    merged = merge_sparse_regions(np.bincount(truth.region_of, truth.totals), atlas.neighbours)
    untried = [] if longer else [f"There is one {truth.periods.noun}, so longer ones cannot be tried."]
    if (areas := len(set(merged.tolist()))) < len(regions):
        plans[f"Merge small {nouns} into {counted(areas, 'area')}"] = (merged, periods)
        for title, groups in list(longer.items())[:1]:
            plans[f"{title}, and merge"] = (merged, groups)
    else:
        untried.append(
            f"No sparse {nouns} touch others, so none were merged."
            if atlas.drawn
            else f"With no map, {nouns} cannot be merged."
        )
    if run.epsilon is None:
        untried.append("The submission states no epsilon, so it cannot be privatized again at the same one.")

    options = []
    for title in progress.steps(list(plans), "Trying coarser segments"):
        by_region, by_period = plans[title]
        groups = by_region[truth.region_of] * len(periods) + by_period[truth.period_of]
        true, again = _summed(truth.counts, groups), None
        if run.epsilon is not None:
            tiled = repeated(true)
            noisy = laplace_baseline(
                tiled, settings.max_records / run.epsilon, generator(settings.seed, "remedy", title)
            )
            again = _outcome(score_segments(tiled, noisy, run.parameters), settings)
        summed = _outcome(score_segments(true, _summed(run.counts, groups), run.parameters), settings)
        options.append(Remedy(title, len(true), again, summed))
    return Remedies(tuple(options), *needed, tuple(untried))


def advice(remedies: Remedies, settings: AssessmentSettings) -> dict[str, str]:
    """What to try next, by title: the mildest change that helps clearly, then the epsilon."""
    now, *coarser = remedies.options
    faithful, steps = now.summed.share_faithful, {}
    if faithful >= 0.95:
        return {"Little is left to gain": f"{percent(faithful)} of the segments are faithful."}
    tried = [(option, option.privatized.share_faithful) for option in coarser if option.privatized]
    if helpful := [(option, share) for option, share in tried if share >= faithful + 0.1]:
        best = max(share for _, share in helpful)
        option, share = max((pair for pair in helpful if pair[1] >= 0.75 * best), key=lambda pair: pair[0].segments)
        steps[option.title] = (
            f"Privatized again at the same epsilon, {percent(share)} would be faithful. Only adding up the "
            f"published counts gives {percent(option.summed.share_faithful)}."
        )
    elif tried:
        steps["Keep these segments"] = "At this epsilon, the baseline on coarser ones is not clearly more faithful."
    if remedies.epsilon_for_half is None:
        return steps | {
            "Epsilon is not enough": "At no epsilon does the baseline make half of these segments faithful."
        }
    if faithful < 0.5:
        steps["Spend more privacy"] = (
            f"The baseline needs ε {remedies.epsilon_for_half:g} to make half faithful, at "
            f"{counted(settings.max_records, 'record')} a person."
        )
    return steps
