"""The app's two callbacks: one for a page, one for a panel."""

from collections.abc import Callable
from typing import Any

from dash import MATCH, Dash, Input, Output, ctx, dcc, html
from dash.development.base_component import Component
from dash.exceptions import PreventUpdate

from visualizer.app import frame
from visualizer.app.core.view_state import ViewState
from visualizer.workspace.workspace import Workspace


def shell() -> Component:
    return html.Div([dcc.Store(id="route"), html.Div(html.P("Loading Slicewise…", className="starting"), id="page")])


def connect(app: Dash, workspace: Callable[[], Workspace]) -> None:
    def state_of(request: Any) -> ViewState:
        if not isinstance(request, dict) or not isinstance(request.get("query"), dict):
            raise PreventUpdate
        return ViewState(workspace(), request["query"])

    app.clientside_callback("() => window.slicewise.request()", Output("route", "data"), Input("route", "id"))

    @app.callback(Output("page", "children"), Input("route", "data"))
    def show_page(request: Any) -> list[Component]:
        return frame.whole_page(state_of(request), str(request.get("path")))

    @app.callback(
        Output({"panel": MATCH, "part": "body"}, "children"),
        Input({"panel": MATCH, "part": "ask"}, "data"),
        prevent_initial_call=True,
    )
    def show_panel(request: Any) -> Any:
        if (name := ctx.outputs_list["id"]["panel"]) not in frame.PANELS:
            raise PreventUpdate
        return frame.PANELS[name].content(state_of(request))
