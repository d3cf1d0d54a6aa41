"""What must not be added to the other counts: sums, which are left out, and what is asked about."""

import re
from collections import defaultdict

import numpy as np

from visualizer.questions import Choice, Question
from visualizer.reading.counts.breakdowns import Breakdown, breakdowns, measure_keys
from visualizer.reading.counts.counting import CountingRules
from visualizer.reading.counts.entries import TYPE, Entries
from visualizer.reading.counts.rates import check_no_rates
from visualizer.reading.counts.running import running_totals_question
from visualizer.reading.counts.summed_rows import Sum, find_sums
from visualizer.reading.counts.tally import Tally
from visualizer.reading.counts.totals import LeftOut
from visualizer.reading.options import DataOptions
from visualizer.wording import examples, quoted

_CENSUS_COLUMN = re.compile(r"([A-Z]+\d+[A-Z]*)_(?:C\d\d_)?\d{3,4}[A-Z]*")


def sums_to_leave_out(tally: Tally, rules: CountingRules) -> list[LeftOut]:
    """With none that is sure, this asks about the doubtful ones, rates and running totals, since those may go with it.

    A submission loses its ground truth's sums, and is searched only in the columns that it alone adds over.
    """
    like, options, entries = rules.like, rules.options, Entries.joined(tally.entries)
    tally.entries.clear()
    keys = [key for key in entries.keys if not like or (key.role == "added over" and key.title not in like.header)]
    searched = {each.key: each for each in breakdowns(entries, () if like else tally.types, keys)}
    summed = [(each, _sums_in(tally.name, each, options)) for each in searched.values()]
    sure = (LeftOut(*each.key, tuple(each.at(one.row for one in sums if one.sure))) for each, sums in summed)
    if found := [each for each in sure if each.labels and each not in rules.sums]:
        return found
    for key in filter(searched.__contains__, measure_keys(entries, options)):
        check_no_rates(tally.name, searched[key], entries, options)
    for each, sums in summed:
        if sums and not any(one.sure for one in sums):
            doubted = each.at(one.row for one in sums)
            raise Question(
                f"{tally.name}: {quoted(doubted[0])} {each.place} is the sum of {examples(each.at(sums[0].parts), 3)}, "
                "or near it, but that could be chance. Is it their total?",
                [
                    each.choice(doubted, f"yes, leave out {examples(doubted)}", keep=False),
                    Choice({"keep_sums": True}, "no, and leave out no other sum either"),
                ],
            )
    if not like and not options.running_totals and (question := running_totals_question(tally, entries, options)):
        raise question
    return []


def _sums_in(name: str, found: Breakdown, options: DataOptions) -> list[Sum]:
    guessed_columns = found.key == TYPE and not options.columns
    sums = [] if options.keep_sums else find_sums(found.counts, found.labels, are_columns=guessed_columns)
    if guessed_columns and not options.suffixes and len(tables := _tables_in(found, sums)) > 1:
        raise Question(
            f"{name}: its columns seem to be several tables of the same records, which must not be added up. "
            "Which to count?",
            [
                *(found.choice(found.at(table)) for table in tables[:8]),
                found.choice(found.at(sorted(at for table in tables for at in table)), "they do not overlap: all"),
            ],
        )
    return sums


def _tables_in(found: Breakdown, sums: list[Sum]) -> list[list[int]]:
    """Several tables of the same people: their totals are equal, or the Census Bureau's titles say so."""
    plain = sorted({*range(len(found.labels))} - {one.row for one in sums})
    titled = {at: title[1] for at in plain if (title := _CENSUS_COLUMN.fullmatch(found.labels[at]))}
    table_of: dict[int, object] = dict(titled)
    if len({*titled.values()}) < 2 and sums:
        widest = max(sums, key=lambda one: found.counts[one.row].sum())
        totals = [one.row for one in sums if np.array_equal(found.counts[one.row], found.counts[widest.row])]
        if titled or totals[1:]:
            table_of = {at: np.searchsorted(totals, at) if totals[1:] else at in widest.parts for at in plain}
    tables = defaultdict(list)
    for at, table in table_of.items():
        tables[table].append(at)
    return list(tables.values())
