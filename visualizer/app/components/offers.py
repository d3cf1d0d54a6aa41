"""What a panel can give to a download beyond what it shows: its whole tables, and the runs that it is about.

A download draws the panel again and collects these. In an ordinary drawing they are dropped, so they cost nothing.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from visualizer.app.components.widget_data import Cell
from visualizer.measures.pie_chart.scorecard import ScoredRun

WholeTable = Callable[[], Mapping[str, Iterable[Any]]]

_WRITTEN_NUMBER = re.compile(r"[+−×]?\d{1,3}(,\d{3})*(\.\d+)?")
_PLAIN_NUMBER = str.maketrans("−", "-", "+×,")


@dataclass
class Offers:
    """A panel fills in what applies to it.

    Attributes:
        tables: Each whole table, under the label that it has on the page.
        runs: The runs that the panel calls A and B.
        of_every_epsilon: The labels of charts of all a submission's runs, in a panel that also shows the chosen one.
        made_from: For results that were made earlier, and so may not be of the view that is on screen.
        picks: The types or regions that are counted, if only some are.
    """

    tables: dict[str, WholeTable] = field(default_factory=dict)
    runs: dict[str, ScoredRun] = field(default_factory=dict)
    of_every_epsilon: set[str] = field(default_factory=set)
    made_from: str = ""
    picks: str = ""


_COLLECTED: ContextVar[Offers | None] = ContextVar("offers", default=None)


@contextmanager
def collecting() -> Iterator[Offers]:
    offers = Offers()
    token = _COLLECTED.set(offers)
    try:
        yield offers
    finally:
        _COLLECTED.reset(token)


def current() -> Offers:
    return _COLLECTED.get() or Offers()


def shown_columns(header: Sequence[str], rows: Sequence[Sequence[Cell]], words: int) -> dict[str, list[str]]:
    """A table's cells as they are on the page, with numbers written as a spreadsheet reads them."""
    columns: dict[str, list[str]] = {}
    for at, name in enumerate(header):
        texts = [cell if isinstance(cell := row[at], str) else cell["text"] for row in rows]
        if at >= words:
            texts = [text.translate(_PLAIN_NUMBER) if _WRITTEN_NUMBER.fullmatch(text) else text for text in texts]
        columns[f"{name} ({at + 1})" if name in columns else name] = texts
    return columns
