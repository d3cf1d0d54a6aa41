"""Pages and their panels.

The URL's query is the only state. A panel names the keys that it depends on, and assets/view.js asks for it
again when one of them changes.
"""

import json
import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from dash import dcc, html
from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.core.view_state import ViewState
from visualizer.errors import InputError
from visualizer.workspace.jobs import Pending
from visualizer.workspace.uploads import without_upload_folders

# A key that is not in the URL: it changes whenever an action has changed the workspace.
CHANGES = "@changes"
Action = Callable[[ViewState, Any], str | None]
_BUG = "Slicewise could not draw this. The terminal has the details; reload the page to try again."


@dataclass(frozen=True)
class Panel:
    """A part of a page. `draw` returns components or, for a `widget`, the data that its script draws.

    A `late` panel is asked for after the page has been painted.
    """

    name: str
    keys: tuple[str, ...]
    draw: Callable[[ViewState], Any]
    widget: str | None = None
    late: bool = False

    def content(self, state: ViewState) -> Any:
        try:
            drawn = self.draw(state)
        except Pending as pending:
            return json.dumps({"pending": pending.what}) if self.widget else parts.working(pending.what, pending.share)
        except Exception as error:
            message = explained(error)
            return json.dumps({"error": message}) if self.widget else parts.problem(message)
        return json.dumps(drawn, separators=(",", ":")) if self.widget else drawn

    def place(self, state: ViewState, class_name: str = "") -> Component:
        kind = "widget" if self.widget else "panel"
        content = None if self.late else self.content(state)
        body: list[Component]
        if self.widget:
            body = [html.Div(className="panel-body", **parts.data(widget=self.widget, spec=content))]
        else:
            body = [
                html.Div(content, id={"panel": self.name, "part": "body"}, className="panel-body"),
                dcc.Store(id={"panel": self.name, "part": "ask"}),
            ]
        return html.Div(
            body,
            id=self.name,
            key=self.name,
            className=f"panel {class_name}",
            **parts.data(kind=kind, keys=" ".join(self.keys), late="yes" if self.late else None),
        )


def panel(*keys: str, widget: str | None = None, late: bool = False) -> Callable[[Callable[[ViewState], Any]], Panel]:
    """Make a function a panel. Its name, with hyphens, is the panel's id in the page."""
    return lambda draw: Panel(draw.__name__.replace("_", "-"), keys, draw, widget, late)


@dataclass(frozen=True)
class Page:
    """`actions` change the workspace when a control asks. One may return a URL to go to."""

    path: str
    title: str
    layout: Callable[[ViewState], list[Component]]
    panels: Sequence[Panel]
    actions: Mapping[str, Action] = field(default_factory=dict)
    needs_submission: bool = True


def explained(error: Exception) -> str:
    if isinstance(error, InputError):
        return without_upload_folders(str(error))
    logging.getLogger("slicewise").error("A page failed", exc_info=error)
    return _BUG
