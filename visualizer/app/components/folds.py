"""Cards that show only their title until they are opened. The URL's `open` lists those that are."""

import json
from collections.abc import Callable

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.core.view_state import ViewState


def fold(
    state: ViewState, key: str, title: str, about: str, content: Callable[[ViewState], list[Component]]
) -> list[Component]:
    """`about` says what a closed card holds. `content` is only called for an open one."""
    opened = set(filter(None, (state.query.get("open") or "").split(",")))
    toggle = html.Button(
        title,
        type="button",
        className="unfold",
        **parts.data(set=json.dumps({"open": ",".join(sorted(opened ^ {key}))})),
        **parts.aria(expanded=str(key in opened).lower()),
    )
    return [html.H2(toggle), *(content(state) if key in opened else [parts.note(about)])]
