"""Cards that show only their title until they are opened. The URL's `open` lists those that are."""

import json
from collections.abc import Callable
from functools import wraps

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.core.covers import Covers
from visualizer.app.core.panels import Draw, Panel, panel
from visualizer.app.core.view_state import ViewState


def fold(key: str, title: str, about: str, covers: Covers | None = None) -> Callable[[Draw], Panel]:
    """Make a function a panel that draws it only while the card is open. Until then, `about` says what it holds.

    The title can name the data's axes, as in "By {truth.regions.noun}".
    """

    def register(content: Draw) -> Panel:
        @wraps(content)
        def draw(state: ViewState) -> list[Component]:
            opened = set(filter(None, state.query.get("open").split(",")))
            toggle = html.Button(
                title.format(truth=state.truth),
                type="button",
                className="unfold",
                **parts.data(set=json.dumps({"open": ",".join(sorted(opened ^ {key}))})),
                **parts.aria(expanded=str(key in opened).lower()),
            )
            return [html.H2(toggle), *(content(state) if key in opened else [parts.note(about)])]

        return panel(covers=covers)(draw)

    return register
