"""Uploads go when the server stops. So links name them, and one whose data is gone says so."""

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.core.view_state import SELECTION_KEYS, ViewState
from visualizer.wording import quoted
from visualizer.workspace.upload_names import is_upload

_KEY = "data"


def lost_data(state: ViewState, path: str) -> list[Component]:
    """What to say if the link is for other data than is open. A link that names none is given the name."""
    named, opened = state.query.get(_KEY), state.opened
    if not named and opened.origin and is_upload(opened.origin.path):
        state.respelled[_KEY] = opened.title
    if named in ("", opened.title):
        return []
    title = f"This link is for {quoted(named)}, which is not open"
    why = "Dropped files are seen by one browser, and are deleted when Slicewise stops or other data is opened."
    instead = parts.setter(f"Show {opened.title} instead", dict.fromkeys((_KEY, *SELECTION_KEYS)))
    if path == "/data":
        said = html.P([html.B(f"{title}. "), f"{why} Drop your saved work or your files below."])
        return [html.Div([said, instead], className="caution spread lost-data")]
    way = parts.link("Go to the Data page", "/data", class_name="button primary")
    how = f"{why} To get it back, drop your saved work or your files on the Data page."
    return [html.Div(parts.answer(title, how, html.Div([way, instead], className="ways")), className="card lost-data")]
