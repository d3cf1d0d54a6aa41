"""Counts laid out on a plan's lists, whatever labels the data has."""

from dataclasses import replace

import numpy as np

from visualizer import limits
from visualizer.errors import InputError
from visualizer.model.axes import Axis
from visualizer.model.counts import GroundTruth, compact
from visualizer.model.periods import WHOLE, coarsen, grain_of
from visualizer.reading.cells.labels import Match, match_axis, match_labels
from visualizer.reading.counts.aligning import check_one_epsilon, with_counts
from visualizer.reading.counts.tally import Tally
from visualizer.reading.options import DataOptions
from visualizer.reading.plans.plan import Plan
from visualizer.wording import counted, examples, quoted


def empty_truth(name: str, plan: Plan, periods: Axis) -> GroundTruth:
    """Every region of the plan in every period, before grouping, with no records."""
    regions, types = plan.regions.members, plan.types.members
    limits.check_cells(name, (1, len(regions), len(periods), len(types)))
    region_of, period_of = np.indices((len(regions), len(periods)), np.int32).reshape(2, -1)
    counts = np.broadcast_to(np.uint8(0), (len(region_of), len(types)))
    return GroundTruth(name, regions, periods, types, region_of, period_of, counts)


def planned_truth(tally: Tally, plan: Plan, periods: Axis) -> GroundTruth:
    """Each label is matched on its own. Judging a whole column at once would let one record move all the others."""
    check_one_epsilon(tally)
    empty, layout = empty_truth(tally.name, plan, periods), tally.layout
    regions, types = match_labels(tally.regions, empty.regions.labels), match_labels(tally.types, empty.types.labels)
    places = [regions, match_periods(tally.periods, periods), types]
    notices = tally.all_notices()
    for match, own, axis in zip(
        places, (tally.regions, tally.periods, tally.types), (empty.regions, periods, empty.types), strict=True
    ):
        if not match.found:
            raise InputError(
                f"{tally.name}: none of its {axis.nouns} ({examples(own, 3)}) is in the plan "
                f"({examples(axis.labels, 3)}). Give the plan that was made for this data."
            )
        notices += match.notices(tally.name)
    if plan.types.catch_all:
        notices += _catch_all_notices(tally, places, plan.types.catch_all)
        catch_all = empty.types.position[plan.types.catch_all]
        places[2] = types._replace(positions=[catch_all if at < 0 else at for at in types.positions])
    empty = replace(empty, types=empty.types.from_columns(layout.titles(*layout.types)), notices=tuple(notices))
    return with_counts(empty, tally, places, "the plan's regions, periods and types")


def _catch_all_notices(tally: Tally, places: list[Match], catch_all: str) -> list[str]:
    regions, periods, types = (np.array(match.positions) >= 0 for match in places)
    records = tally.counts[0][np.ix_(regions, periods, ~types)].sum(axis=(0, 1), dtype=np.float64)
    unlisted = places[2].missing(tally.types)
    caught = [unlisted[at] for at in np.argsort(-records, kind="stable") if records[at]]
    if not caught:
        return []
    return [
        f"{tally.name}: counted {counted(records.sum(), 'record')} as {quoted(catch_all)}, since the plan does not "
        f"list {examples(caught)}."
    ]


def with_unlisted_caught(tally: Tally, types: Axis, plan: Plan) -> Tally:
    """A submission's types that are not among `types`, counted as the plan's catch-all or as its group."""
    label = plan.types.catch_all
    label = label if label in types.position else dict(plan.types.pairs).get(label, "")
    match = match_axis(tally.types, types)
    unlisted = match.missing(tally.types)
    if label not in types.position or not match.found or not unlisted:
        return tally
    places = np.array(match.positions)
    caught = (places < 0) | (places == types.position[label])
    records = tally.counts[..., places < 0].sum(dtype=np.float64)
    notice = (
        f"{tally.name}: counted {counted(records, 'record')} as {quoted(label)}, since the plan does not "
        f"list {examples(unlisted)}."
    )
    together = tally.counts[..., caught].sum(axis=-1, keepdims=True, dtype=np.float64)
    return replace(
        tally,
        types=[*(own for own, gone in zip(tally.types, caught, strict=True) if not gone), label],
        counts=compact(np.concatenate([tally.counts[..., ~caught], together], axis=-1)),
        people=None,
        notices=[*tally.notices, notice],
    )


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
