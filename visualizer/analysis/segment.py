"""One segment's two pies, and the sentence that explains its score."""

import math
from dataclasses import dataclass

import numpy as np

from visualizer.measures.pie_chart.kernel import slices
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.wording import amount, counted, times


@dataclass(frozen=True)
class Pie:
    """A segment's counts in one file. `slices` are the types that reach the threshold."""

    counts: list[float]
    slices: frozenset[int]
    total: float
    shown: float

    def share_of_pie(self, kind: int) -> float:
        return self.counts[kind] / self.shown if kind in self.slices else 0.0

    def share_of_records(self, kind: int) -> float:
        return self.counts[kind] / self.total if self.total else 0.0


def pie_of(counts: np.ndarray, threshold: float) -> Pie:
    kept = slices(counts[None], threshold)[0]
    total, shown = counts.sum(dtype=np.float64), counts[kept].sum(dtype=np.float64)
    return Pie(counts.tolist(), frozenset(np.flatnonzero(kept).tolist()), float(total), float(shown))


def threshold_text(threshold: float) -> str:
    return f"{threshold * 100:.4g}%"


def why_blank(pie: Pie, threshold: float) -> str:
    if not pie.total:
        return "Blank: there are no records."
    return f"Blank: no type reaches {threshold_text(threshold)} of the {amount(pie.total)} records."


def explain(run: ScoredRun, segment: int, true: Pie, private: Pie) -> str:
    """Why the segment scores as it does: first its slices, then its total."""
    if not true.total and not private.total:
        return "Neither file has records here, which counts as a perfect match."
    sentences = _about_slices(run, true, private)
    totals = f"{counted(true.total, 'true record')}, {amount(private.total)} published"
    ratio = private.total / true.total if true.total else None
    if run.segments.bp[segment]:
        sentences.append(f"The total is off: {totals}.")
    elif ratio is not None and abs(ratio - 1) > 0.25:
        sentences.append(f"The total is {times(ratio)} ({totals}), which the score does not charge for.")
    return " ".join(sentences)


def _about_slices(run: ScoredRun, true: Pie, private: Pie) -> list[str]:
    limit = threshold_text(run.parameters.frequency_threshold)
    # A bare code, as in "4 is invented", would read as a count.
    labels = {kind: run.truth.types.names[kind] for kind in true.slices | private.slices}
    names = {kind: f"Type {label}" if label.isdecimal() else label for kind, label in labels.items()}
    if not true.slices and not private.slices:
        return [f"No type reaches {limit} in either file. Two blank pies count as a match, though they show nothing."]
    if not true.total:
        return [f"There are no true records here, so the {counted(len(private.slices), 'slice')} came from noise."]
    if not private.total:
        return ["Nothing was published here, so every true slice vanishes."]
    if not private.slices:
        return [f"Every true slice vanishes: the published records are spread so thin that no type reaches {limit}."]

    def share(pie: Pie, kind: int) -> str:
        # Rounded down, so that a share under the threshold never reads as reaching it.
        return f"{math.floor(pie.share_of_records(kind) * 1000 + 1e-9) / 10:g}%"

    sentences = []
    for kinds, larger, one, many in (
        (private.slices - true.slices, private, "is invented", "are invented"),
        (true.slices - private.slices, true, "vanishes", "vanish"),
    ):
        if kinds:
            kind = max(sorted(kinds), key=larger.share_of_records)
            shares = f"{share(true, kind)} of true records, {share(private, kind)} of privatized ones"
            several = f"{len(kinds)} slices {many}, such as {names[kind]}"
            sentences.append(f"{several if len(kinds) > 1 else f'{names[kind]} {one}'}: {shares}.")
    if sentences:
        return sentences
    kind = max(sorted(true.slices), key=lambda kind: abs(true.share_of_pie(kind) - private.share_of_pie(kind)))
    before, after = f"{true.share_of_pie(kind):.0%}", f"{private.share_of_pie(kind):.0%}"
    if before == after:
        return ["The pies match: the same slices, at nearly the same sizes."]
    return [
        f"The slices are the same. {names[kind]} moves most: {before} of the true pie, {after} of the privatized one."
    ]
