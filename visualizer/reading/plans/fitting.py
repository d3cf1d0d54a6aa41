"""Counts laid out on a plan's lists, whatever labels the data has."""

from itertools import compress

import numpy as np

from visualizer.errors import InputError
from visualizer.model.arrays import Array
from visualizer.model.axes import Axis, axis_of_periods
from visualizer.model.counts import GroundTruth, compact
from visualizer.model.periods import WHOLE, coarsen, grain_of
from visualizer.reading.cells.labels import Match, match_axis, match_labels
from visualizer.reading.counts.aligning import check_match, empty_truth, with_counts
from visualizer.reading.counts.tally import Tally
from visualizer.reading.options import DataOptions
from visualizer.reading.plans.plan import Plan
from visualizer.wording import counted, examples, quoted


def planned_truth(tally: Tally, plan: Plan, periods: Axis | None = None) -> GroundTruth:
    """Just the plan's regions and types, in these periods or else in the data's own.

    Each label is matched on its own. Judging a whole column at once would let one record move all the others.
    """
    regions, periods = plan.regions.members, periods or axis_of_periods(tally.periods)
    types = plan.types.members.from_columns(tally.layout.titles(*tally.layout.types))
    places = [match_labels(tally.regions, regions.labels), match_periods(tally.periods, periods)]
    places.append(match_labels(tally.types, types.labels))
    labels = (tally.regions, tally.periods, tally.types)
    for match, own, axis in zip(places, labels, (regions, periods, types), strict=True):
        check_match(tally, match, own, axis, "the plan", "Give the plan that was made for this data.")
    if label := plan.types.catch_all:
        rows, columns, is_listed = (np.array(match.positions) >= 0 for match in places)
        _note_caught(tally, tally.counts[:1, rows][:, :, columns], is_listed, label)
        places[2] = Match([types.position[label] if at < 0 else at for at in places[2].positions], [])
    return with_counts(empty_truth(tally.name, regions, periods, types), tally, places, "the plan")


def _note_caught(tally: Tally, counts: Array, is_listed: Array, catch_all: str) -> None:
    records = counts.sum(axis=(0, 1, 2), dtype=np.float64) * ~is_listed
    if caught := [tally.types[at] for at in np.argsort(-records, kind="stable") if records[at]]:
        tally.note(
            f"counted {counted(records.sum(), 'record')} as {quoted(catch_all)}, since the plan does not "
            f"list {examples(caught)}."
        )


def catch_unlisted(tally: Tally, types: Axis, plan: Plan) -> None:
    """Count a submission's types that are not among `types` as the plan's catch-all, or as its group."""
    label = plan.types.catch_all
    label = label if label in types.position else dict(plan.types.pairs).get(label, "")
    places = np.array(match_axis(tally.types, types).positions)
    if label in types.position and places.min() < 0 <= places.max():
        _note_caught(tally, tally.counts, places >= 0, label)
        caught = (places < 0) | (places == types.position[label])
        together = tally.counts[..., caught].sum(axis=-1, keepdims=True, dtype=np.float64)
        tally.counts = compact(np.concatenate([tally.counts[..., ~caught], together], axis=-1))
        tally.types = [*compress(tally.types, ~caught), label]


def check_release_fits(tally: Tally, truth: GroundTruth, plan: Plan, options: DataOptions) -> None:
    """Refuse a release's counts that were made by another plan, or whose span is not known."""
    for own, axis in ((tally.regions, truth.regions), (tally.types, truth.types)):
        if strangers := match_axis(own, axis).missing(own):
            raise InputError(
                f"{tally.name}: the plan has no {axis.noun} {examples(strangers, 3)}. Give the plan that this release "
                "was made by, with its own groups."
            )
    if plan.period == WHOLE and plan.takes_bounds and not (options.since or options.until):
        raise InputError(
            f"{tally.name}: these counts do not say what time they cover. Give the release's whole folder, or "
            "`--since` and `--until`."
        )


def match_periods(labels: list[str], periods: Axis) -> Match:
    if periods.labels == (WHOLE,):
        return Match([0] * len(labels), [])
    grain = grain_of(periods.labels[0]) or ""
    return Match([periods.position.get(coarsen(label, grain) or label, -1) for label in labels], [])
