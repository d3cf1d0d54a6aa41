"""Files that pages offer to save, and what they are called."""

import io
import time
from collections.abc import Callable
from dataclasses import dataclass

import flask
from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.core.panels import hyphenated, registered
from visualizer.app.core.view_state import ViewState
from visualizer.model.arrays import Columns
from visualizer.workspace.jobs import Pending, Result
from visualizer.workspace.subject import Subject
from visualizer.writing import write_columns_csv

About = Callable[[ViewState], Subject]

_WAIT_SECONDS = 0.2


@dataclass(frozen=True)
class CsvDownload:
    """A table that is served at /download/NAME.csv. See `csv_download`."""

    name: str
    columns: Callable[[ViewState], Columns]
    about: About

    def button(self, text: str = "Download CSV") -> Component:
        return parts.download_button(text, f"{self.name}.csv")

    def response(self, state: ViewState) -> flask.Response:
        stream = io.BytesIO()
        write_columns_csv(stream, finished(lambda: self.columns(state)))
        return attachment(stream.getvalue(), file_name(state, f"{self.name}.csv", self.about), "text/csv")


def finished(work: Callable[[], Result]) -> Result:
    """A file cannot show progress, so it waits for long work. Asking again is what keeps that work going."""
    while True:
        try:
            return work()
        except Pending:
            time.sleep(_WAIT_SECONDS)


CSV_DOWNLOADS: dict[str, CsvDownload] = {}


def csv_download(columns: Callable[[ViewState], Columns], about: About = ViewState.subject) -> CsvDownload:
    """Make a function from the view to NumPy columns a download. Columns of text need the dtype `object`.

    `about` says what the file holds, and so names it.
    """
    name = hyphenated(columns)
    return registered(CSV_DOWNLOADS, name, CsvDownload(name, columns, about))


@csv_download
def segments(state: ViewState) -> Columns:
    return state.card.columns()


def file_name(state: ViewState, ending: str, about: About = ViewState.subject) -> str:
    """'lap-epsilon-1-report.html': named for as much of the view as was read to make the file."""
    name, _, extension = ending.rpartition(".")
    subject = about(state)
    return f"{subject.file_stem(name)}.{extension}" if subject.submission else ending


def attachment(content: bytes, name: str, mimetype: str) -> flask.Response:
    return flask.send_file(io.BytesIO(content), mimetype, as_attachment=True, download_name=name)
