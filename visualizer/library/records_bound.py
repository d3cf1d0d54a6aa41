"""The `max_records` of a call that states none. As on the command line, it is the plan's if there is a plan."""

from visualizer.mechanisms.privatizing import MAX_RECORDS
from visualizer.reading.options import DataOptions
from visualizer.reading.plans.record import plan_at


class _Unstated(int):
    """Reads as the usual number in a signature, and can be told from the same number given by the caller."""


UNSTATED: int = _Unstated(MAX_RECORDS)


def stated_or_planned(max_records: int, options: DataOptions) -> int:
    if max_records is not UNSTATED:
        return max_records
    return plan_at(options.plan).max_records if options.plan else MAX_RECORDS
