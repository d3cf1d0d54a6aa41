"""What differs between two versions of a submission, and what to say when a watched file changes."""

from dataclasses import dataclass

import numpy as np

from visualizer.measures.pie_chart.scorecard import Scorecard, ScoredRun
from visualizer.model.counts import Submission
from visualizer.wording import listed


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


def _at(run: ScoredRun) -> str:
    return "with no epsilon" if run.epsilon is None else f"at ε {run.epsilon_label}"


def _change(now: ScoredRun, before: ScoredRun) -> str:
    opening = "Its" if now.epsilon is None else f"At ε {now.epsilon_label}, its"
    old, new = f"{before.mean:.3f}", f"{now.mean:.3f}"
    if old == new:
        return f"{opening} counts changed, and its mean score is still {new}."
    return f"{opening} mean score went from {old} to {new}."


def resaved(name: str, changes: VersionChanges) -> str:
    sentences = [f"{name} was saved again.", *(_change(*pair) for pair in changes.changed)]
    for verb, runs in (("gained", changes.added), ("lost", changes.removed)):
        if runs:
            sentences.append(f"It {verb} {listed([f'a run {_at(run)}' for run in runs])}.")
    return " ".join(sentences)


def unreadable(name: str, reason: str) -> str:
    return f"{name} changed but cannot be read, so its last good version is shown. {reason}"


def truth_replaced(file: str) -> str:
    return (
        f"The ground truth, {file}, has changed since it was opened. Scores still use the earlier version. "
        "To use the new one, start slicewise serve again."
    )
