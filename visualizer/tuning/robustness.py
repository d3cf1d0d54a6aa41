"""Whether the ranking of some runs holds when one of the metric's parameters changes."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from visualizer import progress
from visualizer.findings.yardsticks import working_rows
from visualizer.measures.pie_chart.kernel import score_segments
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.model.counts import GroundTruth
from visualizer.tuning.experiments import PARAMETER_NAMES
from visualizer.wording import listed

# A smaller lead than this is a tie, and no change in the ranking.
_VISIBLE = 0.001
_VARIATIONS: dict[str, tuple[float | str, ...]] = {
    "frequency_threshold": (0.01, 0.03, 0.05, 0.1),
    "presence_penalty": (0, 0.2, 1),
    "bias_threshold": (100, 500, 2000),
    "bias_penalty": (0, 0.25, 1),
    "log_base": ("2", "e"),
}


@dataclass(frozen=True)
class Robustness:
    """Each run's mean score (the best first) under the given parameters, then with one at a time changed."""

    runs: list[str]
    variations: list[str]
    means: list[list[float]]

    @property
    def sentence(self) -> str:
        runs, means, changes = self.runs, np.array(self.means), f"{len(self.variations) - 1} changes to a parameter"
        if len(runs) < 2:
            return "There is one run, so there is no ranking to change."
        if (np.ptp(means, axis=0) <= _VISIBLE).all():
            return f"There is no ranking: the runs tie, and they still do under each of {changes}."
        # For each pair of runs, the best first, the variations under which the lower one passes the other.
        passes = {(a, b): np.flatnonzero(means[b] > means[a] + _VISIBLE) for a, b in combinations(range(len(runs)), 2)}
        if not (swaps := [pair for pair, where in passes.items() if len(where)]):
            return f"The ranking survives. No run passes another under any of {changes}."
        passed, passing = swaps[0]
        names = listed([self.variations[at] for at in passes[swaps[0]]], 3)
        changed = {at for where in passes.values() for at in where}
        leader = f" No run ever passes {runs[0]}." if passed else ""
        return (
            f"The ranking changes under {len(changed)} of {changes}. {runs[passing]} passes {runs[passed]} with "
            f"{names}.{leader}"
        )


def ranking_robustness(truth: GroundTruth, runs: Sequence[ScoredRun]) -> Robustness:
    given, rows = runs[0].parameters, working_rows(truth)
    variations = {"As set": given} | {
        f"{PARAMETER_NAMES[name].removesuffix(' base')} {value}": given.changed_by({name: value})
        for name, values in _VARIATIONS.items()
        for value in values
        if value != getattr(given, name)
    }
    means = []
    for run in progress.steps(runs, "Scoring with other parameters"):
        true, private = run.truth.counts[rows], run.counts[rows]
        means.append([float(score_segments(true, private, varied).score.mean()) for varied in variations.values()])
    order = sorted(range(len(runs)), key=lambda at: -means[at][0])
    return Robustness([runs[at].title for at in order], list(variations), [means[at] for at in order])
