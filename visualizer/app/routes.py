"""What the app serves beside Dash's own routes: shapes and downloads."""

import io
import json
from collections.abc import Callable
from importlib.resources import files

import flask

from visualizer.app.scene import Scene
from visualizer.errors import InputError
from visualizer.reading.atlas import Atlas
from visualizer.workspace.workspace import Workspace
from visualizer.writing import write_columns_csv

_YEAR = 365 * 24 * 3600


def _shapes_json(atlas: Atlas) -> str:
    return json.dumps(atlas.geojson, separators=(",", ":"))


def add_routes(server: flask.Flask, workspace: Callable[[], Workspace]) -> None:
    def scene() -> Scene:
        return Scene(workspace(), flask.request.args)

    @server.errorhandler(InputError)
    def refuse(error: InputError) -> flask.Response:
        return flask.Response(str(error), 400, mimetype="text/plain")

    @server.get("/plotly/<version>.js")
    def plotly_script(version: str) -> flask.Response:
        return flask.send_file(str(files("plotly") / "package_data" / "plotly.min.js"), max_age=_YEAR)

    @server.get("/shapes/<map_id>.json")
    def shapes(map_id: str) -> flask.Response:
        now = scene()
        if map_id != now.dataset.map_id:
            flask.abort(404)
        return flask.Response(now.cached(_shapes_json, now.dataset.atlas), mimetype="application/json")

    @server.get("/download/segments.csv")
    def segments() -> flask.Response:
        stream = io.BytesIO()
        write_columns_csv(stream, scene().card.columns())
        return download(stream.getvalue(), "segments.csv", "text/csv")


def download(content: bytes, name: str, mimetype: str) -> flask.Response:
    return flask.send_file(io.BytesIO(content), mimetype, as_attachment=True, download_name=name)
