"""The server's part in saving one of a panel's tables or charts. assets/save.js asks for it."""

import io
from dataclasses import replace
from typing import Any, TypedDict

import flask
import numpy as np

from visualizer.app.components import offers
from visualizer.app.core.downloads import attachment, finished
from visualizer.app.core.panels import Panel
from visualizer.app.core.view_state import ViewState
from visualizer.errors import InputError
from visualizer.workspace.subject import Subject, name_part
from visualizer.writing import as_text, write_csv


class Caption(TypedDict):
    """A picture's file name without its extension, and the line at its foot that says what it is of."""

    name: str
    source: str


class PanelDownload:
    """The panel is drawn again, to learn what it reads and offers.

    `item` is the label of the table or chart, and `place` the region or segment that it is of, if any.
    """

    def __init__(self, state: ViewState, panel: Panel, item: str, place: str) -> None:
        self._state, self._panel, self._item, self._place = state, panel, item, place
        with offers.collecting() as self._offers:
            finished(lambda: panel.draw(state))

    def csv(self) -> flask.Response:
        if self._item not in self._offers.tables:
            raise InputError("This table is no longer on the page. Reload the page, then download it again.")
        columns = finished(self._offers.tables[self._item])
        stream = io.BytesIO()
        write_csv(stream, list(columns), zip(*(map(_cell, column) for column in columns.values()), strict=True))
        return attachment(stream.getvalue(), f"{self._stem()}.csv", "text/csv")

    def caption(self) -> Caption:
        return Caption(name=self._stem(), source=self._offers.made_from or self._subject().source)

    def _subject(self) -> Subject:
        subject = replace(self._panel.subject(self._state), pair=self._offers.runs, picks=self._offers.picks)
        return replace(subject, run=None) if self._item in self._offers.of_every_epsilon else subject

    def _stem(self) -> str:
        item = self._item.replace(".", " ")
        if self._offers.made_from:
            return name_part(f"benchmark {item.lower()}")
        return self._subject().file_stem(self._place, item)


def _cell(value: Any) -> Any:
    """A missing number is left empty."""
    value = value.item() if isinstance(value, np.generic) else value
    return None if isinstance(value, float) and np.isnan(value) else as_text(value)
