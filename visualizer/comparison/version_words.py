"""What to say when a watched file changes."""

from visualizer.comparison.versions import VersionChanges
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.wording import listed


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
