"""Making a plan from a ground truth that was read, and the choices about it."""

import os
from pathlib import Path

from visualizer.errors import InputError
from visualizer.model.counts import GroundTruth
from visualizer.model.grouping import Grouping, group_labels, group_periods, group_types
from visualizer.model.periods import GRAINS, WHOLE, days_of
from visualizer.reading.loader import Loader
from visualizer.reading.plans.pins import planned_reading
from visualizer.reading.plans.plan import LISTED, Listing, Plan


def draft_plan(
    loader: Loader,
    grouping: Grouping,
    *,
    mechanism: str,
    epsilon: float,
    max_records: int,
    public_data: str | os.PathLike[str] | None = None,
    truth: GroundTruth | None = None,
    public: bool = False,
    catch_all: str = "",
    every: str | None = None,
) -> Plan:
    """The plan to release data like the loader's, under a grouping of its ground truth as that was read.

    `truth` stands in for the loader's own, where it has better names. All its labels are listed, so those of
    confidential data must have been through `hold_back`. `catch_all` is the label of one that `truth` has.
    """
    truth = truth or loader.truth
    if loader.layout and loader.layout.time_as_type:
        raise InputError("A release needs record types that stay the same over time. Choose another `--type`.")
    periods = group_periods(truth.periods, grouping.period).axis
    dated = periods.noun in GRAINS and all(map(days_of, periods.labels))
    period = WHOLE if periods.labels == (WHOLE,) else periods.noun if dated else LISTED
    regions = group_labels(truth.regions, dict(grouping.regions), grouping.region_noun)
    return Plan(
        reading=planned_reading(loader.options_for_a_plan(), loader.layout),
        regions=Listing.of(truth.regions, regions),
        types=Listing.of(truth.types, group_types(truth.types, grouping)).with_catch_all(catch_all),
        period=period,
        mechanism=mechanism,
        epsilon=epsilon,
        max_records=max_records,
        planned_on=(truth.periods.labels[0], truth.periods.labels[-1]),
        public_data=str(Path(public_data).absolute()) if public_data else None,
        periods=periods.labels if period == LISTED else (),
        planned_on_public=public,
        every=every,
    )
