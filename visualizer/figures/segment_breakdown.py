"""From 1 point down to a segment's score. Each step is the points really lost, so that the steps add up."""

from typing import TypedDict

import numpy as np

from visualizer.figures.segment_data import Breakdown
from visualizer.figures.wording_arrays import worded
from visualizer.findings.segment_words import capped
from visualizer.measures.pie_chart.scorecard import COMPONENTS, ScoredRun
from visualizer.model.arrays import Array
from visualizer.wording import capital


class StepColumns(TypedDict):
    """One step, with its bar and its text for each of several segments."""

    key: str
    label: str
    starts: list[float]
    sizes: list[float]
    texts: list[str]


def breakdown_columns(run: ScoredRun, segments: Array) -> tuple[list[StepColumns], list[str]]:
    """The steps of these segments, and what to say of each one's cap."""
    charged = np.array([getattr(run.segments, name)[segments] for name in COMPONENTS], dtype=float)
    steps, left = [], np.ones(len(segments))
    for (name, meaning), lost in zip(COMPONENTS.items(), charged * (1 / np.maximum(sum(charged), 1)), strict=True):
        left = np.maximum(left - lost, 0)
        texts = worded(lambda points: f"−{points:.3f}" if points else "0", lost)
        steps.append(_step(name, f"{capital(meaning)} ({name.upper()})", left, lost, texts))
    scores = run.segments.score[segments]
    steps.append(_step("score", "Score", np.zeros(len(segments)), scores, worded("{:.3f}".format, scores)))
    return steps, [capped(penalties) for penalties in charged.T.tolist()]


def breakdown(title: str, run: ScoredRun, segment: int) -> Breakdown:
    steps, (cap,) = breakdown_columns(run, np.array([segment]))
    return {
        "title": title,
        "steps": [
            {
                "key": step["key"],
                "label": step["label"],
                "from": step["starts"][0],
                "size": step["sizes"][0],
                "text": step["texts"][0],
            }
            for step in steps
        ],
        "cap": cap,
    }


def _step(key: str, label: str, starts: Array, sizes: Array, texts: list[str]) -> StepColumns:
    return StepColumns(
        key=key, label=label, starts=starts.round(4).tolist(), sizes=sizes.round(4).tolist(), texts=texts
    )
