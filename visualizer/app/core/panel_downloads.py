"""The server's part in saving one of a panel's tables or charts. assets/save.js asks for it."""

import io
from dataclasses import astuple
from typing import Any, TypedDict

import flask
import numpy as np

from visualizer.app.components import offers
from visualizer.app.core.downloads import attachment, file_name, finished, name_part
from visualizer.app.core.panels import Panel
from visualizer.app.core.view_state import PARAMETER_KEYS, ViewState
from visualizer.errors import InputError
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.writing import as_text, write_csv

# File systems allow 255 bytes, and a letter takes up to four.
_LONGEST_STEM_BYTES = 240


class Caption(TypedDict):
    """A picture's file name without its extension, and the line at its foot that says what it is of."""

    name: str
    source: str


class PanelDownload:
    """The panel is drawn again, to learn what it reads and offers.

    `item` is the label of the table or chart, and `place` the region or segment that it is of, if any.
    """

    def __init__(self, state: ViewState, panel: Panel, item: str, place: str) -> None:
        self._state, self._item, self._place = state, item, place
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
        state, read = self._state, self._state.query.keys_read
        facts = [f"{letter}: {run.title}" for letter, run in self._offers.runs.items()]
        if "submission" in read:
            facts.append(state.run.title if "epsilon" in read else state.submission.name)
        facts.append(f"Data: {state.dataset.title}" + (" (simulated counts)" if state.dataset.simulated else ""))
        facts += self._view_facts()
        if read.issuperset(PARAMETER_KEYS):
            facts += [
                f"{key.upper()} {getattr(state.parameters, name)}"
                for key, name in PARAMETER_KEYS.items()
                if getattr(state.parameters, name) != getattr(Parameters(), name)
            ]
        return Caption(name=self._stem(), source=" · ".join(facts))

    def _view_facts(self) -> list[str]:
        """How the data was regrouped on the page, if it was."""
        chosen = zip(("types by", "by", "regions by"), astuple(self._state.view), strict=True)
        return [f"{words} {value}" for words, value in chosen if value]

    def _stem(self) -> str:
        """'lap-epsilon-1-worst-segments'. What is about no one submission is named for the dataset."""
        pair = "-vs-".join(name_part(run.title.replace(" at ε", " epsilon")) for run in self._offers.runs.values())
        subject = pair or file_name(self._state, "") or name_part(self._state.dataset.title)
        details = [*self._view_facts(), self._place, self._item.replace(".", " ")]
        stem = "-".join(filter(None, [subject, *(name_part(words.lower(), 64) for words in details)]))
        return stem.encode()[:_LONGEST_STEM_BYTES].decode(errors="ignore")


def _cell(value: Any) -> Any:
    """A missing number is left empty."""
    value = value.item() if isinstance(value, np.generic) else value
    return None if isinstance(value, float) and np.isnan(value) else as_text(value)
