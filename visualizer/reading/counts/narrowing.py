"""Applying --where, --since and --until to what has no such rows: a codebook, and a wide file's columns."""

from collections.abc import Sequence
from dataclasses import replace

from visualizer.errors import InputError
from visualizer.model.axes import Axis
from visualizer.reading.codebook import Codebook
from visualizer.reading.counts.layout import Layout
from visualizer.reading.counts.span import Span
from visualizer.reading.counts.tally import Tally
from visualizer.reading.counts.where import Condition
from visualizer.wording import examples, quoted


def narrowed_codebook(codebook: Codebook, layout: Layout, conditions: Sequence[Condition], span: Span) -> Codebook:
    """What was left out must not come back as empty segments, which any submission would get right."""
    periods = tuple(filter(span.touches, codebook.periods))
    codebook = replace(codebook, periods=periods or codebook.periods)
    for condition in conditions:
        column = condition.column_in(layout.header)
        if column is not None and column == layout.region:
            codebook = replace(codebook, regions=_kept(codebook.regions, condition))
        elif (column,) == layout.types:
            codebook = replace(codebook, types=_kept(codebook.types, condition))
    return codebook


def _kept(axis: Axis, condition: Condition) -> Axis:
    kept = condition.kept_of(axis) or range(len(axis))
    labels, names, codes = (tuple(side[at] for at in kept) for side in (axis.labels, axis.names, axis.codes))
    return Axis(axis.noun, labels, names, codes)


def lacking_notice(name: str, condition: Condition) -> str:
    return f"{name}: it has no {quoted(condition.column)} column, so {condition.flag} left out none of its rows."


def narrowed_submission(tally: Tally, truth: Layout, conditions: Sequence[Condition]) -> Tally:
    """Deal with the conditions whose column the submission lacks."""
    for condition in conditions:
        if condition.column_in(tally.layout.header) is not None:
            continue
        column = condition.column_in(truth.header)
        if column is None:
            raise InputError(
                f"{tally.name}: neither it nor the ground truth has a {quoted(condition.column)} column. The ground "
                f"truth's columns are {examples([title for title in truth.header if title], 12)}. Change `--where`."
            )
        # The submission has the same types under another title, or as columns.
        if (column,) == truth.types and (kept := condition.kept_of(Axis("type", tuple(tally.types)))):
            gone = [label for at, label in enumerate(tally.types) if at not in kept]
            notices = [f"{tally.name}: left out {examples(gone)} by `--where`."] if gone else []
            tally = replace(tally, types=[tally.types[at] for at in kept], counts=tally.counts[..., kept])
        else:
            notices = [lacking_notice(tally.name, condition)]
        tally = replace(tally, notices=tally.notices + notices)
    return tally
