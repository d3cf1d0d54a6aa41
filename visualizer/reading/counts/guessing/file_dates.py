"""Tables whose only date is in the names of their files."""

import re
from collections.abc import Sequence
from dataclasses import replace

from visualizer.questions import Choice, Question
from visualizer.reading.options import NONE, DataOptions
from visualizer.reading.tables.sources import Source

FILE_NAME = "file name"
_DATE = re.compile(r"(?<!\d)(?:19|20)\d\d(?:[-_]?(?:0[1-9]|1[0-2])(?:[-_]?[0-3]\d)?)?(?!\d)")


def _date_of(source: Source) -> str:
    found = _DATE.search(source.path.name)
    return found[0].replace("_", "-") if found else ""


def with_file_date(source: Source, options: DataOptions) -> Source:
    date = options.time == (FILE_NAME,) and _date_of(source)
    return replace(source, constants=(*source.constants, (FILE_NAME, date))) if date else source


def check_names_are_no_dates(name: str, sources: Sequence[Source]) -> None:
    dates = sorted(set(map(_date_of, sources)))
    if len(dates) > 1 and all(dates):
        choices = [Choice({"time": FILE_NAME}, f"{dates[0]} to {dates[-1]}"), Choice({"time": NONE}, "add them all up")]
        raise Question(f"{name}: no column holds the time, but the files' names do. Use those?", choices)
