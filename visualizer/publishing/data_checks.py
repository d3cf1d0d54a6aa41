"""The checks of a release's data against its plan. What they say comes from the data, and is for the terminal alone."""

from collections.abc import Iterator, Sequence

import numpy as np

from visualizer.checks import MOST_UNLISTED, CheckError
from visualizer.mechanisms.series import draw_starts
from visualizer.model.arrays import Array
from visualizer.model.axes import Axis, split_type_labels
from visualizer.model.counts import GroundTruth
from visualizer.model.periods import WHOLE, days_of, period_name, span_name
from visualizer.model.weeks import Weeks
from visualizer.planning.subtotals import by_value
from visualizer.publishing.unfilled import Days, unfilled_periods
from visualizer.reading.cells.labels import match_labels
from visualizer.reading.counts.breakdowns import breakdowns
from visualizer.reading.counts.entries import Entries
from visualizer.reading.counts.running import NOT_FOR_A_RELEASE, running_totals_question
from visualizer.reading.counts.summed_rows import find_sums
from visualizer.reading.counts.tally import Tally
from visualizer.reading.options import join_list
from visualizer.reading.plans.file import toml_value
from visualizer.reading.plans.fitting import match_periods
from visualizer.reading.plans.plan import Plan
from visualizer.wording import counted, examples, listed, quoted

_FILLER_SHARE, _FILLER_TIMES_THE_LIMIT = 0.02, 10


def failed_checks(tally: Tally, truth: GroundTruth, plan: Plan, span: Sequence[str]) -> list[CheckError]:
    """`truth` is the tally laid out on the plan. The tally still has the labels that the plan does not list."""
    released = np.array(match_periods(tally.periods, truth.periods).positions) >= 0
    counts = tally.counts[0] if released.all() else tally.counts[0][:, released]
    problems = {
        "unlisted": _unlisted(tally, counts, plan),
        "unfilled": _unfilled(tally, truth, span, plan.weeks),
        "filler": _filler(tally, plan, len(draw_starts(truth.periods, plan.every))),
        "subtotal": _subtotal(tally, counts, plan),
    }
    return [CheckError(check, f"{tally.name}: {problem}") for check, problem in problems.items() if problem]


def _is_listed(labels: Sequence[str], axis: Axis) -> Array:
    return np.array(match_labels(labels, axis.labels).positions) >= 0


def _unlisted(tally: Tally, counts: Array, plan: Plan) -> str | None:
    table = counts.sum(axis=1, dtype=np.float64)
    regions, types = _is_listed(tally.regions, plan.regions.members), _is_listed(tally.types, plan.types.members)
    nowhere = {reason: number for reason, number in tally.left_out.items() if number and reason != "with no date"}
    total = table.sum() + sum(nowhere.values())
    unlisted = total - table[np.ix_(regions, types)].sum()
    if unlisted <= MOST_UNLISTED * total:
        return None
    found = [(number, f"records {reason}") for reason, number in nowhere.items()]
    for noun, labels, is_listed, sums in (
        (plan.regions.noun, tally.regions, regions, table.sum(axis=1)),
        (plan.types.noun, tally.types, types, table.sum(axis=0)),
    ):
        found += [(sums[at], f"the {noun} {quoted(labels[at])}") for at in np.flatnonzero(~is_listed & (sums > 0))]
    largest = [f"{what} ({number:,.0f})" for number, what in sorted(found, reverse=True)[:3]]
    return (
        f"{unlisted:,.0f} of the {total:,.0f} records to be released ({unlisted / total:.1%}) have a region or a type "
        f"that the plan does not list: "
        f"{listed(largest, 3, total=len(found))}. The published counts would be too low. If a label is new, add it to "
        "the plan. If one was renamed, list both spellings under one group."
    )


def _unfilled(tally: Tally, truth: GroundTruth, span: Sequence[str], weeks: Weeks) -> str | None:
    labels = truth.periods.labels
    ends = {period_name(label): (label, label) for label in labels}
    if labels == (WHOLE,):
        ends = {span_name(span[0], span[-1]): (span[0], span[-1])} if span else {}
    days = {
        name: Days(first[0], last[1])
        for name, (since, until) in ends.items()
        if (first := days_of(since, weeks)) and (last := days_of(until, weeks))
    }
    if days and len(days) == len(ends) and all(map(days_of, tally.rows_by_time)):
        reasons = list(unfilled_periods(tally.rows_by_time, days, weeks))
    else:
        totals = np.bincount(truth.period_of, truth.totals, len(labels))
        reasons = [f"{truth.periods.names[at]} has no records" for at in np.flatnonzero(totals == 0)]
    if not reasons:
        return None
    others = f" The same goes for {counted(len(reasons) - 1, 'other period')}." if reasons[1:] else ""
    fewer = "change `--since` or `--until`" if span else "take such periods out of the plan"
    return (
        f"it does not fill the time to be released: {reasons[0]}.{others} The counts would show a drop that did not "
        f"happen. Give the whole data, or {fewer}."
    )


def _filler(tally: Tally, plan: Plan, draws: int) -> str | None:
    if tally.people is None:
        return None
    identifier, held, records = tally.people.busiest
    if held <= max(_FILLER_SHARE * records, _FILLER_TIMES_THE_LIMIT * plan.max_records * draws):
        return None
    column = tally.layout.titles(tally.layout.person)[0]
    return (
        f"{quoted(identifier)} in {quoted(column)} has {held:,} of the {records:,} records to be "
        f"released ({held / records:.1%}). It looks like a filler for people who are not known, and all those "
        f"records would be cut down to {plan.max_records * draws:,}, as one person's. Give each of those people an "
        f"identifier. Or, if it is a filler, leave its records out: {_where_line(plan, {column: [identifier]})}."
    )


def _subtotal(tally: Tally, counts: Array, plan: Plan) -> str | None:
    found = []
    conditions: dict[str, list[str]] = {}
    tables = [(title, *by_value(np.moveaxis(counts, axis, 0), values)) for axis, title, values in _label_columns(tally)]
    if tally.entries:
        entries = Entries.joined(tally.entries)
        if running_totals_question(tally, entries, plan.reading):
            return f"it has counts that grow and hardly ever fall, as running totals do. {NOT_FOR_A_RELEASE}"
        added_over = breakdowns(entries, (), [key for key in entries.keys if key.role == "added over"])
        tables += [(key.title, list(labels), table) for key, labels, table, _ in added_over]
    for column, labels, table in tables:
        for row, parts, _ in find_sums(table, labels):
            found.append(f"{quoted(labels[row])} is the sum of {examples([labels[at] for at in parts], 3)}")
            conditions.setdefault(column, []).append(labels[row])
    if not found:
        return None
    columns = conditions.pop("", None)
    fixes = [f"take the columns {examples(columns)} out of the file"] if columns else []
    fixes += [_where_line(plan, conditions)] if conditions else []
    return (
        f"{'; '.join(found[:3])}. One person would then be counted more than once, and be protected less than the "
        f"release would state. Take such sums out of the plan's lists, and {listed(fixes)}."
    )


def _label_columns(tally: Tally) -> Iterator[tuple[int, str, Sequence[str]]]:
    """The axis, the column's title, and its value in each of the axis's labels. Wide counts' types have no column."""
    layout = tally.layout
    if layout.region is not None:
        yield 0, layout.header[layout.region], tally.regions
    by_column = split_type_labels(layout.titles(*layout.types), tally.types)
    for title, values in (by_column or {"": tuple(tally.types)}).items():
        yield 2, title, values


def _where_line(plan: Plan, dropped: dict[str, list[str]]) -> str:
    conditions = [*plan.reading.where, *(f"{column}!={join_list(labels)}" for column, labels in dropped.items())]
    return f"write where = {toml_value(conditions)} under [reading] in the plan"
