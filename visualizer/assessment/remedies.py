"""The coarser levels that were tried, with their titles."""

from dataclasses import dataclass

from visualizer.assessment.advice_words import level_title, untried_sentence
from visualizer.assessment.remedy_trials import NeededEpsilons, TrialScore, TriedLevels
from visualizer.model.counts import GroundTruth


@dataclass(frozen=True)
class Remedy:
    """Coarser segments, `privatized` again by the baseline (None with no epsilon), or `summed` from the run."""

    title: str
    segments: int
    privatized: TrialScore | None
    summed: TrialScore
    key: str


@dataclass(frozen=True)
class Remedies:
    """`options[0]` leaves the segments as they are. An epsilon is None when none in reach is enough.

    `areas` has the names of the regions that a merge would join, under the name of each new area.
    """

    options: tuple[Remedy, ...]
    epsilon_for_trust: float | None
    epsilon_for_half: float | None
    untried: tuple[str, ...]
    areas: dict[str, list[str]]


def titled_remedies(truth: GroundTruth, trials: TriedLevels, needed: NeededEpsilons) -> Remedies:
    options = tuple(
        Remedy(level_title(level, truth), level.segments, level.privatized, level.summed, level.key)
        for level in trials.levels
    )
    areas: dict[str, list[str]] = {}
    for label, area in trials.merged:
        areas.setdefault(area, []).append(truth.regions.names[truth.regions.position[label]])
    untried = tuple(untried_sentence(key, truth) for key in trials.untried)
    return Remedies(options, *needed, untried, dict(sorted(areas.items())))
