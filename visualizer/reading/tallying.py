"""Counting all the parts of one table, here or on a cluster."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import cast

from visualizer.checks import CheckError
from visualizer.cluster import Scheduler, cluster_map
from visualizer.errors import InputError
from visualizer.model.periods import period_name
from visualizer.reading.counts.counting import CountingRules, count_table
from visualizer.reading.counts.duplicates import Duplicates
from visualizer.reading.counts.guessing.file_dates import check_names_are_no_dates, with_file_date
from visualizer.reading.counts.overlaps import sums_to_leave_out
from visualizer.reading.counts.released import is_released, released_options
from visualizer.reading.counts.running import differenced
from visualizer.reading.counts.tally import Tally, merge_tallies
from visualizer.reading.counts.times import outside_text
from visualizer.reading.counts.totals import LeftOut
from visualizer.reading.counts.where import KeptRows, Sifting
from visualizer.reading.tables.changes import unchanged
from visualizer.reading.tables.formats import Data, Location, open_by_plan, open_submission, open_table
from visualizer.reading.tables.header import EmptyFileError
from visualizer.reading.tables.locations import sources_of
from visualizer.reading.tables.sources import Source
from visualizer.reading.tables.table import InputTable
from visualizer.wording import counted, listed

# One file's counts, or None if it has no rows, or --where keeps none.
Part = tuple[Tally | None, Sifting]


def tally_of(data: Data, rules: CountingRules, scheduler: Scheduler | None = None) -> Tally:
    options, running = rules.options, rules.options.has_running_totals
    if running:
        rules = replace(rules, options=replace(options, since=None), with_entries=True)
    with unchanged(data, options.accept) as changes:
        tally = (_tally_beside_plan if rules.like and options.plan else _tally)(data, rules, scheduler)
        if running and not is_released(tally.layout.header):
            tally = differenced(tally, options, rules.year)
    tally.notices += changes
    return tally


def tally_without_sums(
    data: Data, rules: CountingRules, scheduler: Scheduler | None
) -> tuple[Tally, tuple[LeftOut, ...]]:
    """The data is read again for as long as more sums are found."""
    like = rules.like
    rules = replace(rules, with_entries=not like)
    while (tally := tally_of(data, rules, scheduler)).entries and (found := sums_to_leave_out(tally, rules)):
        rules = replace(rules, sums=(*rules.sums, *found))
    tally.notices += [
        each.notice(tally.name) for each in rules.sums if not like or each.title not in ("", *like.header)
    ]
    return tally, rules.sums


def _tally_beside_plan(data: Data, rules: CountingRules, scheduler: Scheduler | None) -> Tally:
    """A plan's pins are about the ground truth. They serve a submission only if it cannot be read without them."""
    from visualizer.reading.plans.pins import without_pins

    own = without_pins(rules.options)
    try:
        return _tally(data, replace(rules, options=own), scheduler)
    except InputError as error:
        if own != rules.options and not isinstance(error, CheckError):
            with suppress(InputError):
                return _tally(data, rules, scheduler)
        raise


def _tally(data: Data, rules: CountingRules, scheduler: Scheduler | None) -> Tally:
    is_frame = any(hasattr(type(data), sign) for sign in ("__arrow_c_stream__", "__dask_graph__"))
    if is_frame and hasattr(data, "columns"):
        from visualizer.reading.tables.typed_table import frame_table

        return _checked(rules.role, rules, *_count(frame_table(rules.role, data, rules.options), rules))
    sources = sources_of(cast(Location | Sequence[Location], data))
    if len(sources) == 1:
        tally = _checked(sources[0].name, rules, *_count(_open(rules, sources[0]), rules))
    else:
        name = os.fspath(data) if isinstance(data, str | os.PathLike) else listed([s.name for s in sources], 2)
        tally = _tally_of_parts(name, sources, rules, scheduler)
    tally.notices += [notice for source in sources for notice in source.notices]
    return tally


def _tally_of_parts(name: str, sources: list[Source], rules: CountingRules, scheduler: Scheduler | None) -> Tally:
    duplicates, sifting, blank = Duplicates(partial(_open, rules), rules.options.accept), Sifting(), list[str]()
    # A cluster's workers read the files themselves, and have other working folders.
    counting, placed = partial(_count_part, rules), [replace(each, path=each.path.absolute()) for each in sources]
    parts = cluster_map(scheduler, counting, placed) if scheduler else map(counting, sources)

    def tallies() -> Iterator[Tally]:
        names_may_date = not (rules.options.time or rules.like)
        for source, (tally, own) in zip(sources, parts, strict=True):
            sifting.add(own)
            if tally and tally.counts.size:
                if names_may_date and not (tally.layout.has_time or tally.layout.time_as_type):
                    check_names_are_no_dates(name, sources)
                names_may_date = False
                duplicates.check(source, tally, own.rows)
            if tally:
                yield tally
            elif own == Sifting():
                blank.append(source.name)

    merged = merge_tallies(name, tallies())
    if len(blank) == len(sources):
        raise InputError(f"{name}: none of its files has a row of data. Export the table again.")
    total = _checked(name, rules, merged, sifting)
    total.notices += duplicates.notices + ([f"{name}: there are no rows in {listed(blank, 3)}."] if blank else [])
    return total


def _checked(name: str, rules: CountingRules, tally: Tally | None, sifting: Sifting) -> Tally:
    """Says what was left out, and refuses a table of which nothing is left."""
    notices, outside = sifting.notices(name), outside_text(rules.options)
    if tally is None:
        raise InputError(f"{name}: no row is left by `--where`. Keep more rows.")
    if not tally.counts.size and tally.outside_span:
        times = sorted(tally.rows_by_time)
        extent = f": they run from {period_name(times[0])} to {period_name(times[-1])}" if times else ""
        raise InputError(f"{name}: its rows are all {outside}{extent}. Change `--since` or `--until`.")
    if not tally.counts.size:
        reasons = listed(list(tally.left_out)) or "of totals"
        raise InputError(f"{name}: it has only rows {reasons}. Check `--region`, `--time` and `--crs`.")
    tally.rows, tally.notices = sifting.rows, tally.notices + notices
    if tally.outside_span:
        tally.note(f"left out {counted(tally.outside_span, 'row')} {outside}.")
    return tally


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
    return count_table(kept, rules), kept.sifting
