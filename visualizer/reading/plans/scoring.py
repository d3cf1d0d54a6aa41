"""--plan as a data option: reading a ground truth as a release read it, and reading the release's counts."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from visualizer.errors import InputError
from visualizer.model.axes import Axis, axis_of_periods
from visualizer.model.periods import WHOLE
from visualizer.reading.options import WRITING_OPTIONS, DataOptions
from visualizer.reading.plans.periods import release_periods
from visualizer.reading.plans.plan import LISTED, Plan
from visualizer.reading.plans.record import plan_at


def with_plan(options: DataOptions, *, with_files: bool) -> DataOptions:
    """The options, over those of their plan. Only `with_files` are its paths followed, as an upload's must not be."""
    if not options.plan:
        return options
    plan = plan_at(options.plan)
    planned = plan.data_options.given()
    # A coordinate system can name a file too.
    passed_over = set() if with_files else {"crs", *plan.reading.files()}
    # Each of these pairs is two ways to say one thing, so the one that was given must not meet the plan's other.
    passed_over |= {"region"} if options.point else {"point"} if options.region else set()
    return replace(options, **{name: planned[name] for name in planned.keys() - passed_over - options.given().keys()})


def without_pins(options: DataOptions) -> DataOptions:
    """The options for a submission, without what their plan says of how the ground truth is written.

    A code page stays, since a file cannot show which one it has.
    """
    if not options.plan:
        return options
    pins = plan_at(options.plan).reading.given()
    if not pins.get("encoding", "").lower().startswith("utf"):
        pins.pop("encoding", None)
    dropped: dict[str, Any] = {name: None for name in WRITING_OPTIONS if getattr(options, name) == pins.get(name)}
    return replace(options, **dropped)


def periods_to_score(plan: Plan, options: DataOptions) -> Axis | None:
    """Those that a release with these bounds has, records or none. None if the bounds are not a release's."""
    if plan.period in (WHOLE, LISTED):
        return axis_of_periods(plan.periods or [WHOLE])
    with suppress(InputError):
        if options.period == plan.period:
            return release_periods(plan, options.since, options.until)[0]
    return None
