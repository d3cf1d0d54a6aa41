"""Submissions that are coarser than their ground truth, and which groupings they can take part in.

A file may lack a type column or be published by district, and a benchmark's run is made in the view on screen.
"""

from collections.abc import Sequence
from dataclasses import replace

from visualizer.model.counts import GroundTruth, Submission
from visualizer.model.grouping import Grouping, longer_periods
from visualizer.model.regrouping import Regrouper
from visualizer.wording import examples, quoted


def own_level(submission: Submission, truth: GroundTruth) -> Grouping | None:
    """The grouping that leads from the ground truth to this submission, or None if it has all the detail."""
    level = submission.truth.grouping
    return None if level == truth.grouping else level


def lacking(submission: Submission, truth: GroundTruth, wanted: Grouping) -> str | None:
    """Why the submission cannot be scored under that grouping, or None if it can."""
    if not (own := own_level(submission, truth)):
        return None
    every = tuple(truth.types.column_values)
    columns, wanted_columns = own.type_columns or every, wanted.type_columns or every
    if absent := [column for column in wanted_columns if column not in columns]:
        return f"it has no {quoted(absent[0])} column" if len(absent) == 1 else f"it lacks {examples(absent)}"
    if own.types and (own.types, columns) != (wanted.types, wanted_columns):
        return "it has only groups of types"
    if own.regions and own.regions != wanted.regions:
        return f"it has only {submission.truth.regions.nouns}"
    if own.period not in (None, wanted.period) and wanted.period not in longer_periods(submission.truth.periods):
        return f"it has only {submission.truth.periods.nouns}"
    return None


def submissions_under(
    submissions: Sequence[Submission], truth: GroundTruth, regrouper: Regrouper
) -> tuple[Submission, ...]:
    """Their counts added up in memory, without those that are `lacking` something."""
    fit = (item for item in submissions if not lacking(item, truth, regrouper.grouping))
    return tuple(_at_level(item, truth, regrouper) for item in fit)


def _at_level(submission: Submission, truth: GroundTruth, regrouper: Regrouper) -> Submission:
    if not (own := own_level(submission, truth)):
        return regrouper.submission(submission)
    wanted, target = regrouper.grouping, regrouper.truth
    rest = replace(wanted, regions=() if own.regions else wanted.regions, types=() if own.types else wanted.types)
    rest = replace(rest, type_columns=()) if own.types else rest
    moved = Regrouper(Regrouper(truth, own).truth, rest).submission(submission)
    types, known = moved.truth.types, len(target.types)
    if len(types) > known:
        target = target.with_types(types.labels[known:], types.names[known:])
    return replace(moved, truth=target)
