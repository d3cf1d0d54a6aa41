"""What releases among the submissions bring to the options: their plan, their span and their map."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from visualizer.errors import InputError
from visualizer.inputs import at_home
from visualizer.model.periods import days_of, span_name
from visualizer.reading.counts.released import needs_its_plan, released_periods
from visualizer.reading.geo.suffixes import SHAPE_SUFFIXES
from visualizer.reading.options import DataOptions
from visualizer.reading.tables.locations import record_of
from visualizer.reading.tables.sources import TABLE_SUFFIXES
from visualizer.settings import flag
from visualizer.wording import quoted
from visualizer.workspace.upload_names import is_upload

if TYPE_CHECKING:
    from visualizer.reading.plans.plan import Plan
    from visualizer.reading.plans.record import Record

_SUFFIXES = {"boundaries": (*SHAPE_SUFFIXES, ".zip"), "aliases": (*TABLE_SUFFIXES, ".txt")}
_NOUNS = {"boundaries": "map", "aliases": "table of aliases", "crs": "coordinate system"}


class Brought(NamedTuple):
    """The names of the options that releases filled in. They last only as long as those releases are open."""

    names: frozenset[str] = frozenset()
    notices: tuple[str, ...] = ()

    def taken_from(self, options: DataOptions) -> DataOptions:
        unset: dict[str, Any] = dict.fromkeys(self.names)
        return replace(options, **unset)


def with_releases(given: DataOptions, truth: object, submissions: Iterable[object]) -> tuple[DataOptions, Brought]:
    """The options to read by. Those that are `given` win."""
    paths = [os.fspath(path) for path in submissions if isinstance(path, str | os.PathLike)]
    # A ground truth in the form of a release is compared as it stands.
    if not given.plan and (not any(map(record_of, paths)) or released_periods(truth)):
        return given, Brought()
    from visualizer.reading.plans.pins import with_plan
    from visualizer.reading.plans.record import read_record

    records = {path: read_record(path) for path in paths}
    location = given.plan or _shared_plan(records)
    options, notices = _with_span(replace(given, plan=location), records), list[str]()
    if record := records.get(location) or read_record(location):
        options, notices = _with_its_files(with_plan(options, with_files=False), record, location, truth)
    return options, Brought(frozenset(options.given().keys() - given.given().keys()), tuple(notices))


def _how_it_counts(plan: "Plan") -> object:
    """Releases that differ only in their noise or their wording can be compared."""
    return plan.reading, plan.regions, plan.types, plan.period, plan.periods, plan.max_records


def _shared_plan(records: dict[str, "Record | None"]) -> str:
    if bare := [path for path, record in records.items() if not record and released_periods(path)]:
        raise needs_its_plan(bare[0])
    (first, plan), *others = [(path, record.plan) for path, record in records.items() if record]
    for other, its_plan in others:
        if _how_it_counts(its_plan) != _how_it_counts(plan):
            raise InputError(
                f"{first} and {other} are releases whose plans differ in their columns, lists, groups, periods or "
                "limit on records. Open one at a time."
            )
    return first


def _with_span(options: DataOptions, records: dict[str, "Record | None"]) -> DataOptions:
    spans = {path: span for path, record in records.items() if (span := record.span if record else _span_within(path))}
    if not spans or (options.since and options.until):
        return options
    (first, span), *others = spans.items()
    for other, its_span in others:
        if _days(its_span) != _days(span):
            raise InputError(
                f"{first} covers {span_name(*span)}, and {other} covers {span_name(*its_span)}. Open one at a time, "
                "or keep to periods that both have with `--since` and `--until`."
            )
    return replace(options, since=options.since or span[0], until=options.until or span[1])


def _days(span: tuple[str, ...]) -> list[object]:
    """2021-01 and 2021-Q1 start alike."""
    return [days[side] if (days := days_of(end)) else end for side, end in enumerate(span)]


def _span_within(counts: str) -> tuple[str, ...]:
    periods = list(filter(days_of, released_periods(counts)))
    return (periods[0], periods[-1]) if periods else ()


def _with_its_files(
    options: DataOptions, record: "Record", release: str, truth: object
) -> tuple[DataOptions, list[str]]:
    folders, notices = _folders_to_search(release, truth), []
    for option, name in sorted(record.withheld.items(), key=lambda item: item[0] != "boundaries"):
        if getattr(options, option) or (option != "boundaries" and not options.boundaries):
            continue
        places = [folder / name for folder in folders if name.lower().endswith(_SUFFIXES.get(option, ()))]
        if found := next(filter(os.path.isfile, places), None):
            change: dict[str, Any] = {option: str(found)}
            options = replace(options, **change)
            continue
        lack = f"{release}: its plan names the {_NOUNS[option]} {quoted(name)}, which"
        if options.point:
            raise InputError(f"{lack} is needed to place the records. Give it with `{flag(option)}`.")
        notices.append(f"{lack} is not open. The scores do not need it. Give it with `{flag(option)}`.")
    return options, notices


def _folders_to_search(release: str, truth: object) -> list[Path]:
    if is_upload(release) or not (record := record_of(release)):
        return []
    whole = record.path if record.member else record.path.absolute().parent
    beside = [at_home(truth)] if isinstance(truth, str | os.PathLike) else []
    return [*(path.resolve().parent for path in (*beside, whole)), Path.cwd()]
