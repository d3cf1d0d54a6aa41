"""What differs between two versions of a submission."""

from dataclasses import dataclass

import numpy as np

from visualizer.measures.pie_chart.scorecard import Scorecard, ScoredRun
from visualizer.model.counts import Submission


@dataclass(frozen=True)
class VersionChanges:
    """`changed` has each run with other counts, as (now, before). The one whose score moved most comes first."""

    changed: list[tuple[ScoredRun, ScoredRun]]
    added: list[ScoredRun]
    removed: list[ScoredRun]


def _same_run(now: Submission, before: Submission, epsilon: float | None) -> bool:
    one, other = (next(run.counts for run in item.runs if run.epsilon == epsilon) for item in (now, before))
    return now.truth.types.labels == before.truth.types.labels and np.array_equal(one, other)


def same_counts(now: Submission, before: Submission) -> bool:
    epsilons = [run.epsilon for run in now.runs]
    return epsilons == [run.epsilon for run in before.runs] and all(_same_run(now, before, each) for each in epsilons)


def changes(now: Scorecard, before: Scorecard) -> VersionChanges:
    new, old = ({run.epsilon: run for run in card.runs} for card in (now, before))
    changed = [
        (run, old[epsilon])
        for epsilon, run in new.items()
        if epsilon in old and not _same_run(now.submission, before.submission, epsilon)
    ]
    return VersionChanges(
        sorted(changed, key=lambda pair: -abs(pair[0].mean - pair[1].mean)),
        [run for epsilon, run in new.items() if epsilon not in old],
        [run for epsilon, run in old.items() if epsilon not in new],
    )
