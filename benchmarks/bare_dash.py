"""The baseline for pages: one graph, and one callback that redraws a pie."""

from typing import Any

from dash import Dash, Input, Output, dcc, html
from waitress.server import create_server


def pie(clicks: int | None) -> dict[str, Any]:
    return {"data": [{"type": "pie", "values": [3, 2, 1 + (clicks or 0)]}]}


if __name__ == "__main__":
    app = Dash(__name__)
    app.layout = html.Div([html.Button("Redraw", id="redraw"), dcc.Graph(id="pie", figure=pie(0))])
    app.callback(Output("pie", "figure"), Input("redraw", "n_clicks"), prevent_initial_call=True)(pie)
    server: Any = create_server(app.server, host="127.0.0.1", port=0, threads=8)
    print(f"http://127.0.0.1:{server.effective_port}/", flush=True)
    server.run()
