"""What would help, found by trying it with the baseline."""

from dataclasses import dataclass, replace

import numpy as np

from visualizer import progress
from visualizer.analysis.sampling import repeated, working_counts
from visualizer.analysis.verdicts import AssessmentSettings, is_faithful
from visualizer.measures.pie_chart.kernel import Components, score_segments
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.mechanisms.budget import generator
from visualizer.mechanisms.privatizing import laplace_baseline
from visualizer.model.atlas import Atlas
from visualizer.model.counts import GroundTruth
from visualizer.model.grouping import Grouping, Regrouper, longer_periods
from visualizer.model.merging import merged_areas
from visualizer.model.periods import WHOLE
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


def _coarser_groupings(truth: GroundTruth, atlas: Atlas) -> tuple[dict[str, Grouping], list[str]]:
    """The groupings to try, by title, and what could not be tried."""
    nouns = truth.regions.nouns
    longer = {
        f"Publish all {truth.periods.nouns} together" if length == WHOLE else f"Publish by {length}": Grouping(length)
        for length in longer_periods(truth.periods)[:3]
    }
    groupings = {"As it is": Grouping(), **longer}
    untried = [] if longer else [f"There is one {truth.periods.noun}, so longer ones cannot be tried."]
    if merged := merged_areas(truth, atlas.neighbours):
        areas = len(truth.regions) - len(merged) + len({area for _, area in merged})
        groupings[f"Merge small {nouns} into {counted(areas, 'area')}"] = Grouping(regions=merged)
        for title, grouping in list(longer.items())[:1]:
            groupings[f"{title}, and merge"] = replace(grouping, regions=merged)
    elif atlas.drawn:
        untried.append(f"No sparse {nouns} touch others, so none were merged.")
    else:
        untried.append(f"With no map, {nouns} cannot be merged.")
    return groupings, untried


def try_remedies(run: ScoredRun, atlas: Atlas, settings: AssessmentSettings, needed: Needed) -> Remedies:
    groupings, untried = _coarser_groupings(run.truth, atlas)
    if run.epsilon is None:
        untried.append("The submission states no epsilon, so it cannot be privatized again at the same one.")

    options = []
    for title in progress.steps(list(groupings), "Trying coarser segments"):
        regrouper = Regrouper(run.truth, groupings[title])
        true, again = regrouper.truth.counts, None
        if run.epsilon is not None:
            tiled = repeated(true)
            noisy = laplace_baseline(
                tiled, settings.max_records / run.epsilon, generator(settings.seed, "remedy", title)
            )
            again = _outcome(score_segments(tiled, noisy, run.parameters), settings)
        summed = _outcome(score_segments(true, regrouper.counts(run.counts), run.parameters), settings)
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
