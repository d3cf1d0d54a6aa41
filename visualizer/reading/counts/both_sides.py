"""A file that holds both sides must not be read the same way twice, which would score the truth against itself."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import permutations
from pathlib import PurePath

import numpy as np

from visualizer.errors import InputError
from visualizer.model.counts import Submission
from visualizer.questions import Choice, Question
from visualizer.reading.counts.layout import Layout
from visualizer.reading.counts.released import has_released_columns
from visualizer.reading.options import DataOptions, join_list
from visualizer.wording import quoted

_NUMBER = re.compile(r"[-+]?\d[\d., ]*")
_ENDING = re.compile(r"(.+)([_ .-][^_ .-]+)")
_TRUE = re.compile(r"(?<![a-z])(true|truth|actual|original|real|raw|sf)(?![a-z])", re.IGNORECASE)
_PRIVATE = re.compile(r"(?<![a-z])(published|privat\w+|noisy|synthetic|released|dp)(?![a-z])", re.IGNORECASE)
_MOST_CHOICES = 6


def check_sides_differ(submission: Submission, file: str, layout: Layout, options: DataOptions) -> None:
    """A file with no sign of a second side passes, since scoring it against itself is a fair way to try the metric."""
    truth = submission.truth
    if options.suffixes or options.submission_count or PurePath(file).name != PurePath(truth.name).name:
        return
    if has_released_columns(layout.header) or not all(
        np.array_equal(run.counts, truth.counts) for run in submission.runs
    ):
        return
    problem = f"{file}: it is given as both sides, and the same counts would be scored against themselves."
    if choices := _by_endings(layout) if layout.wide else _by_columns(layout):
        asked = f"{problem} Which are the true counts, and which the submission's?"
        raise Question(f"{asked} To score it against itself, give a copy with another name.", choices[:_MOST_CHOICES])
    for column in layout.roles:
        # A filter has left only one of them among the examples.
        sides = sum(any(map(side.fullmatch, column.examples)) for side in (_TRUE, _PRIVATE))
        if sides == 2 or (sides and column.role == "filtered"):
            raise InputError(f"{problem} If {quoted(column.title)} tells the sides apart, save each as a file.")


def _by_columns(layout: Layout) -> list[Choice]:
    others = [
        column.title
        for column in layout.roles
        if column.role in ("unused", "added over") and column.examples and all(map(_NUMBER.fullmatch, column.examples))
        # A column with no title is an index.
        if not column.title.startswith("#")
    ]
    counted = [] if layout.period_columns else [layout.header[column] for column in layout.values]
    pairs = [pair for count in counted for other in others for pair in ((count, other), (other, count))]
    return [
        Choice({"count": true, "submission_count": other}, f"{quoted(true)} is true, and {quoted(other)} is scored")
        for true, other in sorted(pairs, key=_unlikeliness)
    ]


def _by_endings(layout: Layout) -> list[Choice]:
    return [
        Choice({"suffixes": join_list(pair)}, f"columns that end in {quoted(pair[0])} are true")
        for pair in paired_endings(layout.header)
    ]


def paired_endings(titles: Sequence[str]) -> list[tuple[str, str]]:
    """The endings that may mark a true and a published side, in that order. The likeliest pair comes first."""
    split = [found.groups() for title in titles if (found := _ENDING.fullmatch(title))]
    endings = [ending for ending, _ in Counter(ending for _, ending in split).most_common(_MOST_CHOICES)]
    stems = {ending: {stem for stem, its in split if its == ending} for ending in endings}
    pairs = [(true, other) for true, other in permutations(endings, 2) if stems[true] == stems[other]]
    # Three or more alike, as in age_1, age_2 and age_3, are record types and no sides.
    pairs = [pair for pair in pairs if list(stems.values()).count(stems[pair[0]]) == 2]
    return sorted(pairs, key=_unlikeliness)


def _unlikeliness(pair: tuple[str, str]) -> int:
    return -bool(_TRUE.search(pair[0])) - bool(_PRIVATE.search(pair[1]))
