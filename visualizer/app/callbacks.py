"""The app's few callbacks: one for a page, one for each kind of panel."""

from collections.abc import Callable
from typing import Any

from dash import MATCH, Dash, Input, Output, ctx, dcc, html
from dash.development.base_component import Component
from dash.exceptions import PreventUpdate

from visualizer.app import frame
from visualizer.app.pages import PAGES
from visualizer.app.scene import Scene
from visualizer.workspace.workspace import Workspace


def shell() -> Component:
    return html.Div([dcc.Store(id="route"), html.Div(html.P("Loading Slicewise…", className="starting"), id="page")])


def connect(app: Dash, workspace: Callable[[], Workspace]) -> None:
    panels = {
        panel.name: panel for panel in (frame.status, frame.news, *(panel for page in PAGES for panel in page.panels))
    }

    def scene_of(request: Any) -> Scene:
        if not isinstance(request, dict) or not isinstance(request.get("query"), dict):
            raise PreventUpdate
        return Scene(workspace(), request["query"])

    app.clientside_callback("() => window.slicewise.request()", Output("route", "data"), Input("route", "id"))

    @app.callback(Output("page", "children"), Input("route", "data"))
    def show_page(request: Any) -> list[Component]:
        return frame.whole_page(scene_of(request), str(request.get("path")))

    for kind, target in (("panel", "children"), ("widget", "data-spec")):

        @app.callback(
            Output({"panel": MATCH, "part": kind}, target),
            Input({"panel": MATCH, "part": f"ask-{kind}"}, "data"),
            prevent_initial_call=True,
        )
        def show_panel(request: Any) -> Any:
            name = ctx.outputs_list["id"]["panel"]
            if name not in panels:
                raise PreventUpdate
            return panels[name].content(scene_of(request))
