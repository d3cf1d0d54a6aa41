"""What must not be added to the other counts: sums, which are left out, and rates, which are asked about."""

import glob
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from visualizer.model.arrays import Array
from visualizer.questions import Choice, Question
from visualizer.reading.counts.entries import MOMENT, PERIOD, REGION, TYPE, Entries, Key
from visualizer.reading.counts.summed_rows import find_sums
from visualizer.reading.counts.tally import Tally
from visualizer.reading.counts.totals import LeftOut
from visualizer.reading.counts.where import Condition
from visualizer.reading.options import DataOptions, join_list
from visualizer.wording import examples, quoted


class Breakdown(NamedTuple):
    """The counts by the labels of one column or, with no title, by the columns of wide counts."""

    key: Key
    labels: Sequence[str]
    counts: Array

    def choice(self, labels: Sequence[str], meaning: str, *, keep: bool) -> Choice:
        if self.key.title:
            return Choice({"where": Condition.naming(self.key.title, labels, keep=keep).text}, meaning)
        kept = [glob.escape(label) for label in self.labels if (label in labels) == keep]
        return Choice({"columns": join_list(kept)}, meaning)

    @property
    def place(self) -> str:
        return f"in {quoted(self.key.title)}" if self.key.title else "among the columns"


def breakdowns(tally: Tally, entries: Entries) -> Iterator[Breakdown]:
    # A column's own axis follows from it, and so must not keep its labels apart.
    axes = {"region": [REGION], "time": [MOMENT, PERIOD], "type": [TYPE]}
    for key, cells in entries.keys.items():
        if key.title and len(cells.texts) > 1:
            twins = [other for other in entries.keys if other.role == "added over" and _pair(entries, key, other)]
            yield Breakdown(key, cells.texts, entries.table(key, [*axes.get(key.role, []), *twins]))
    if entries.counts.shape[1] > 1:
        step = -(-entries.counts.size // 2**21)
        yield Breakdown(TYPE, tally.types, entries.counts[::step].T)


def _pair(entries: Entries, key: Key, other: Key) -> bool:
    """Whether `other` says nothing that `key` does not, as its code or its level would."""
    own, theirs = entries.keys[key], entries.keys[other].codes
    implied = np.zeros(len(own.texts), theirs.dtype)
    implied[own.codes] = theirs
    return np.array_equal(implied[own.codes], theirs)


def sums_to_leave_out(tally: Tally, found_in: Iterable[Breakdown], options: DataOptions) -> tuple[LeftOut, ...]:
    """Raises a question about rates, and about a sum that could be chance."""
    found, doubts = [], []
    for breakdown in found_in:
        _ask_about_rates(tally, breakdown, options)
        labels = breakdown.labels
        sums = [] if options.keep_sums else find_sums(breakdown.counts, labels)
        if sure := tuple(labels[each.row] for each in sums if each.sure):
            found.append(LeftOut(*breakdown.key, sure))
        doubts += [(breakdown, sums, each) for each in sums if not each.sure]
    # What is sure goes first, since the doubt may go with it.
    if found or not doubts:
        return tuple(found)
    breakdown, sums, first = doubts[0]
    labels, doubted = breakdown.labels, [breakdown.labels[each.row] for each in sums]
    raise Question(
        f"{tally.name}: {quoted(labels[first.row])} {breakdown.place} is the sum of "
        f"{examples([labels[at] for at in first.parts], 3)}, or near it, but that could be chance. Is it their total?",
        [
            breakdown.choice(doubted, f"yes, leave out {examples(doubted)}", keep=False),
            Choice({"keep_sums": True}, "no, and leave out no other sum either"),
        ],
    )


def _ask_about_rates(tally: Tally, breakdown: Breakdown, options: DataOptions) -> None:
    """Counts are whole under some labels, and rates are not under the others. A half may be a withheld count."""
    key, labels, counts = breakdown
    if key.role not in ("type", "added over") or counts.dtype.kind != "f":
        return
    if any(Condition.parse(text).column_in([key.title]) == 0 for text in options.where):
        return
    fractions = np.count_nonzero(counts % (0.5 if options.suppressed == "middle" else 1), axis=1)
    filled, whole = np.count_nonzero(counts, axis=1), fractions == 0
    mostly = fractions.sum() >= max(0.3 * filled[~whole].sum(), 2)
    if not mostly or filled[whole].sum() < max(0.1 * filled.sum(), 2) or (not key.title and options.columns):
        return
    counted, rates = ([labels[at] for at in np.flatnonzero(rows).tolist()] for rows in (whole, ~whole))
    # The labels of a column that is added over may be units of any kind, so each is offered alone.
    apart = key.role == "added over" and len(counted) <= 4
    groups = [[label] for label in counted] if apart else [counted]
    raise Question(
        f"{tally.name}: {breakdown.place}, the values of {examples(counted, 3)} are whole numbers, and those of "
        f"{examples(rates, 3)} have fractions, as rates do. Which are the counts?",
        [
            *(breakdown.choice(group, f"count only {examples(group, 3)}", keep=True) for group in groups),
            breakdown.choice(labels, "all of them are counts", keep=True),
        ],
    )
