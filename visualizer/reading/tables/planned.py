"""Opening a table as a plan says. If it does not fit, a guess serves only to word the error."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from visualizer.checks import CheckError
from visualizer.errors import InputError, with_value
from visualizer.reading.cells.labels import column_key
from visualizer.reading.options import NONE, DataOptions
from visualizer.reading.tables.formats import open_table
from visualizer.reading.tables.separators import usual_separator
from visualizer.reading.tables.sources import Source
from visualizer.reading.tables.table import InputTable
from visualizer.settings import flag


def open_by_plan(source: Source, options: DataOptions) -> InputTable:
    try:
        table = open_table(source, options, planned=True)
    except CheckError:
        raise
    except InputError as error:
        if misfit := _misfit(source, options, options.header_row or 1):
            raise misfit from error
        raise
    if not _has_columns(table, options) and (misfit := _misfit(source, options, table.written.get("header_row"))):
        raise misfit
    return table


def _has_columns(table: InputTable, options: DataOptions) -> bool:
    named = filter(None, (options.region, *options.time, *options.type, *options.point))
    return set(map(column_key, named)) <= {NONE, *map(column_key, table.header)}


def _misfit(source: Source, options: DataOptions, header_row: object) -> InputError | None:
    """The error that names the separator and header row with which the file has the plan's columns."""
    with suppress(InputError):
        table = open_table(source, replace(options, separator=None, header_row=None))
        separator = DataOptions(separator=options.separator or usual_separator(source.name)).separator
        used = {"separator": separator, "header_row": header_row}
        found = replace(DataOptions(), **dict[str, Any](table.written)).given()
        fixes = [with_value(flag(name), str(found[name])) for name in used if found.get(name, used[name]) != used[name]]
        if fixes and _has_columns(table, options):
            return InputError(
                f"{source.name}: it is not laid out as the plan says, and a plan guesses nothing, since one record "
                f"could change the guess. Give {' and '.join(fixes)}, if that is right."
            )
    return None
