"""Counting all the parts of one table, here or on a cluster."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import cast

from visualizer.checks import CheckError
from visualizer.cluster import Scheduler, cluster_map
from visualizer.errors import InputError
from visualizer.model.periods import period_name
from visualizer.reading.counts.counting import CountingRules, count_table
from visualizer.reading.counts.duplicates import Duplicates
from visualizer.reading.counts.entries import Entries
from visualizer.reading.counts.guessing.file_dates import check_names_are_no_dates, with_file_date
from visualizer.reading.counts.overlaps import breakdowns, sums_to_leave_out
from visualizer.reading.counts.released import is_released, released_options
from visualizer.reading.counts.running import differenced, look_like_running_totals, running_totals_question
from visualizer.reading.counts.span import outside_text
from visualizer.reading.counts.tally import Tally, merge_tallies
from visualizer.reading.counts.totals import LeftOut
from visualizer.reading.counts.where import Condition, KeptRows, Sifting
from visualizer.reading.options import DataOptions
from visualizer.reading.tables.changes import unchanged
from visualizer.reading.tables.formats import Data, Location, open_by_plan, open_submission, open_table
from visualizer.reading.tables.header import EmptyFileError
from visualizer.reading.tables.locations import sources_of
from visualizer.reading.tables.sources import Source
from visualizer.reading.tables.table import InputTable
from visualizer.wording import counted, listed

# One file's counts, or None if it has no rows, or --where keeps none.
Part = tuple[Tally | None, Sifting]


def conditions_of(options: DataOptions) -> list[Condition]:
    return [Condition.parse(text) for text in options.where]


def tally_of(data: Data, role: str, rules: CountingRules, scheduler: Scheduler | None) -> Tally:
    """`role` is what messages call data that has no name of its own."""
    with unchanged(data, rules.options.accept) as changes:
        read = _tally_beside_plan if rules.like and rules.options.plan else _tally
        if rules.options.running_totals == "yes":
            from_the_start = replace(rules, options=replace(rules.options, since=None), with_entries=True)
            tally = read(data, role, from_the_start, scheduler)
            if not is_released(tally.layout.header):
                tally = differenced(tally, rules.options, rules.year)
        else:
            tally = read(data, role, rules, scheduler)
    return replace(tally, notices=tally.notices + changes)


def tally_without_sums(
    data: Data, role: str, rules: CountingRules, scheduler: Scheduler | None
) -> tuple[Tally, tuple[LeftOut, ...]]:
    """The data is read again for as long as more sums are found.

    A submission loses its ground truth's sums, and is searched only in the columns that it alone adds over.
    """
    like, options = rules.like, rules.options
    rules = replace(rules, with_entries=not like)
    while (tally := tally_of(data, role, rules, scheduler)).entries:
        entries = Entries.joined(tally.entries)
        tally.entries.clear()
        searched = [
            each
            for each in breakdowns(tally, entries)
            if not like or (each.key.role == "added over" and each.key.title not in like.header)
        ]
        if found := [each for each in sums_to_leave_out(tally, searched, options) if each not in rules.sums]:
            rules = replace(rules, sums=(*rules.sums, *found))
        elif not like and not options.running_totals and look_like_running_totals(entries):
            raise running_totals_question(tally.name)
        else:
            break
    tally.notices += [
        each.notice(tally.name) for each in rules.sums if not like or each.title not in ("", *like.header)
    ]
    return tally, rules.sums


def _tally_beside_plan(data: Data, role: str, rules: CountingRules, scheduler: Scheduler | None) -> Tally:
    """A plan's pins are about the ground truth. They serve a submission only if it cannot be read without them."""
    from visualizer.reading.plans.scoring import without_pins

    own = without_pins(rules.options)
    try:
        return _tally(data, role, replace(rules, options=own), scheduler)
    except InputError as error:
        if own != rules.options and not isinstance(error, CheckError):
            with suppress(InputError):
                return _tally(data, role, rules, scheduler)
        raise


def _tally(data: Data, role: str, rules: CountingRules, scheduler: Scheduler | None) -> Tally:
    name, sources, parts = _counted_parts(data, role, rules, scheduler)
    duplicates = Duplicates(partial(_open, rules), rules.options.accept)
    sifting = Sifting()
    empty: list[Tally] = []
    blank: list[str] = []

    def with_rows() -> Iterator[Tally]:
        for at, (tally, part_sifting) in enumerate(parts):
            sifting.add(part_sifting)
            if tally and tally.counts.size:
                if len(sources) > 1:
                    duplicates.check(sources[at], tally, part_sifting.rows)
                yield tally
            elif tally:
                empty.append(tally)
            elif sources and part_sifting == Sifting():
                blank.append(sources[at].name)

    tallies = with_rows()
    first = next(tallies, None)
    if first and not (first.layout.has_time or first.layout.time_as_type or rules.options.time or rules.like):
        check_names_are_no_dates(name, sources)
    tally = merge_tallies(name, chain([first], tallies)) if first and len(sources) > 1 else first
    notices = sifting.notices(name) + duplicates.notices + [text for source in sources for text in source.notices]
    if blank and len(blank) == len(sources):
        raise InputError(f"{name}: none of its files has a row of data. Export the table again.")
    if blank:
        notices.append(f"{name}: there are no rows in {listed(blank, 3)}.")
    left_out = sum((part.left_out for part in empty), Counter[str]())
    outside = sum(part.outside_span for part in (tally, *empty) if part)
    if tally is None:
        if outside:
            times = sorted(time for part in empty for time in part.rows_by_time)
            extent = f": they run from {period_name(times[0])} to {period_name(times[-1])}" if times else ""
            raise InputError(
                f"{name}: its rows are all {outside_text(rules.options)}{extent}. Change `--since` or `--until`."
            )
        if not empty:
            raise InputError(f"{name}: no row is left by `--where`. Keep more rows.")
        reasons = listed(list(left_out)) or "of totals"
        raise InputError(f"{name}: it has only rows {reasons}. Check `--region`, `--time` and `--crs`.")
    if outside:
        notices.append(f"{name}: left out {counted(outside, 'row')} {outside_text(rules.options)}.")
    return replace(
        tally,
        notices=tally.notices + notices,
        left_out=tally.left_out + left_out,
        rows=sifting.rows,
        rows_by_time=sum((part.rows_by_time for part in empty), tally.rows_by_time),
    )


def _counted_parts(
    data: Data, role: str, rules: CountingRules, scheduler: Scheduler | None
) -> tuple[str, list[Source], Iterable[Part]]:
    """What messages call the data, its files, and each part counted."""
    if _is_frame(data):
        from visualizer.reading.tables.typed_table import frame_table

        return role, [], [_count(frame_table(role, data, rules.options), rules)]
    locations = cast(Location | Sequence[Location], data)
    sources = sources_of(locations)
    if len(sources) == 1:
        return sources[0].name, sources, [_count(_open(rules, sources[0]), rules)]
    counting = partial(_count_part, rules)
    name = os.fspath(locations) if isinstance(locations, str | os.PathLike) else listed([s.name for s in sources], 2)
    if not scheduler:
        return name, sources, map(counting, sources)
    # The workers read the files themselves, and have other working folders.
    placed = [replace(source, path=source.path.absolute()) for source in sources]
    return name, sources, cluster_map(scheduler, counting, placed)


def _open(rules: CountingRules, source: Source) -> InputTable:
    source = with_file_date(source, rules.options)
    if rules.like:
        return open_submission(source, rules.options, rules.like.header)
    return (open_by_plan if rules.planned else open_table)(source, rules.options)


def _count_part(rules: CountingRules, source: Source) -> Part:
    with suppress(EmptyFileError):
        table = _open(rules, source)
        if table.sample or any(table.batches([0])):
            return _count(table, rules)
    return None, Sifting()


def _count(table: InputTable, rules: CountingRules) -> Part:
    if rules.like and is_released(table.header) and not is_released(rules.like.header):
        rules = CountingRules(released_options(table, rules.options), grain=rules.grain, year=rules.year)
    kept = KeptRows(table, rules.options, one_by_one=rules.planned)
    if table.sample and not kept.sample:
        return None, kept.sifting
    tally = count_table(kept, rules)
    return replace(tally, descriptions=table.descriptions), kept.sifting


def _is_frame(data: object) -> bool:
    return any(hasattr(type(data), sign) for sign in ("__arrow_c_stream__", "__dask_graph__")) and hasattr(
        data, "columns"
    )
