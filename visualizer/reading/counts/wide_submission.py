"""Checking that a wide submission has the ground truth's rows and columns."""

import numpy as np

from visualizer.errors import InputError
from visualizer.model.arrays import Array
from visualizer.model.counts import GroundTruth
from visualizer.model.periods import WHOLE
from visualizer.reading.cells.labels import Match
from visualizer.reading.counts.tally import Tally, segment_text
from visualizer.wording import counted, listed, quoted


def check_wide(tally: Tally, present: Array, truth: GroundTruth, segments: Array, types: Match) -> None:
    """A wide submission has one row for each segment and, where the truth lists them, one column for each type."""

    def refuse(problem: str, noun: str, places: list[str], total: int, fix: str) -> InputError:
        return InputError(f"{tally.name}: {counted(total, noun)} {problem}: {listed(places, 3, total=total)}. {fix}")

    found = np.bincount([at for at in types.positions if at >= 0], minlength=len(truth.types))
    absent = [quoted(truth.types.labels[at]) for at in np.flatnonzero(found == 0)]
    unknown = [quoted(label) for label in types.missing(tally.types)]
    if truth.fixed and absent:
        instead = f" It has {listed(unknown, 3)}, which the ground truth lacks." if unknown else ""
        raise refuse("missing", "type column", absent, len(absent), f"Add a column for each.{instead}")
    if truth.fixed and unknown:
        raise refuse("that the ground truth lacks", "type column", unknown, len(unknown), "Remove each.")
    if twice := [
        quoted(label) for label, at in zip(tally.types, types.positions, strict=True) if at >= 0 and found[at] > 1
    ]:
        raise refuse("for the same type", "column", twice, len(twice), "Keep one.")
    # A truth with no region or no time takes the sum of the rows that differ only in that.
    summed = (truth.regions.labels == (WHOLE,) and len(tally.regions) > 1) or (
        truth.periods.labels == (WHOLE,) and len(tally.periods) > 1
    )
    for epsilon, rows in zip(tally.epsilons, present, strict=True):
        seen = np.bincount(segments[rows & (segments >= 0)], minlength=len(truth.counts))
        for wrong, problem, fix in (
            (seen == 0, "missing", "Add a row for each, with zeros if need be."),
            ((seen > 1) & (not summed), "repeated", "Keep one row for each."),
        ):
            places = [segment_text(epsilon, *truth.segment_labels(at)) for at in np.flatnonzero(wrong)[:3]]
            if places:
                raise refuse(problem, "segment", places, int(wrong.sum()), fix)
        extra = np.argwhere(rows & (segments < 0))
        if truth.fixed and len(extra):
            places = [segment_text(epsilon, tally.regions[r], tally.periods[p]) for r, p in extra[:3]]
            raise refuse("that the ground truth lacks", "segment", places, len(extra), "Remove their rows.")
