"""What the app serves beside Dash's own routes: pages, panels, shapes, widgets, downloads, uploads and actions."""

import json
from importlib.resources import files

import flask
from plotly.io.json import to_json_plotly

from visualizer import limits
from visualizer.app.core.answers import page_answer, panel_answer
from visualizer.app.core.downloads import CSV_DOWNLOADS, attachment, file_name
from visualizer.app.core.guards import browser_id
from visualizer.app.core.panel_downloads import PanelDownload
from visualizer.app.core.panels import ACTIONS, PANELS, explained
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages.plan_release import plan_file
from visualizer.bench.storage import results_json
from visualizer.errors import InputError
from visualizer.figures.map_scene import packed_scene
from visualizer.model.atlas import Atlas
from visualizer.model.counts import GroundTruth
from visualizer.planning.words import PLAN_FILE
from visualizer.report.page import report_html
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.recipe import recipe_of

_YEAR = 365 * 24 * 3600


def _scene_json(truth: GroundTruth, atlas: Atlas) -> bytes:
    return json.dumps(packed_scene(truth.regions, atlas), separators=(",", ":")).encode()


def _as_json(answer: object) -> flask.Response:
    """Plotly's encoder knows figures and Dash's components."""
    return flask.Response(to_json_plotly(answer), mimetype="application/json")


def add_routes(server: flask.Flask, workspaces: BrowserWorkspaces) -> None:
    def state() -> ViewState:
        return ViewState(workspaces.to_read(browser_id()), flask.request.args)

    @server.errorhandler(InputError)
    def refuse(error: InputError) -> flask.Response:
        return flask.Response(explained(error), 400, mimetype="text/plain")

    @server.get("/plotly/<version>.js")
    def plotly_script(version: str) -> flask.Response:
        return flask.send_file(str(files("plotly") / "package_data" / "plotly.min.js"), max_age=_YEAR)

    @server.get("/shapes/<map_id>.json")
    def shapes(map_id: str) -> flask.Response:
        now = state()
        if map_id != now.dataset.map_id:
            flask.abort(404)
        if "packed" not in flask.request.args:
            return flask.jsonify(now.dataset.atlas.geojson)
        return flask.Response(now.cached(_scene_json, now.truth, now.dataset.atlas), mimetype="application/json")

    @server.get("/plan-shapes/<map_id>.json")
    def planned_shapes(map_id: str) -> flask.Response:
        found = state().workspace.planner.found
        if found is None or map_id != found.seen.map_id:
            flask.abort(404)
        return flask.Response(_scene_json(found.seen.truth, found.seen.atlas), mimetype="application/json")

    @server.get("/regions.json")
    def region_names() -> flask.Response:
        regions = state().truth.regions
        return flask.jsonify([(label, regions.title(index)) for index, label in enumerate(regions.labels)])

    @server.get("/page/")
    @server.get("/page/<path:path>")
    def page(path: str = "") -> flask.Response:
        return _as_json(page_answer(state(), f"/{path}"))

    @server.get("/panel/<name>")
    def panel(name: str) -> flask.Response:
        if name not in PANELS:
            flask.abort(404)
        return _as_json(panel_answer(state(), PANELS[name]))

    @server.get("/widget/<name>")
    def widget(name: str) -> flask.Response:
        if name not in PANELS or not PANELS[name].widget:
            flask.abort(404)
        content = panel_answer(state(), PANELS[name])["content"]
        return flask.Response(json.dumps(content, separators=(",", ":")), mimetype="application/json")

    @server.get("/download/<name>.csv")
    def table(name: str) -> flask.Response:
        if name not in CSV_DOWNLOADS:
            flask.abort(404)
        return CSV_DOWNLOADS[name].response(state())

    @server.get("/download/<name>/<any(table, caption):what>")
    def from_panel(name: str, what: str) -> flask.Response:
        if name not in PANELS:
            flask.abort(404)
        asked = flask.request.args
        download = PanelDownload(state(), PANELS[name], asked.get("item", ""), asked.get("of", ""))
        return download.csv() if what == "table" else flask.jsonify(download.caption())

    @server.get("/download/report.html")
    def report() -> flask.Response:
        now = state()
        others = [now.card_of(item) for item in now.dataset.submissions if item is not now.submission]
        page = report_html(now.dataset, [now.card, *others], now.assessment_settings, epsilon=now.run.epsilon)
        return attachment(page.encode(), file_name(now, "report.html"), "text/html")

    @server.get("/download/benchmark.json")
    def benchmark() -> flask.Response:
        now = state()
        if not (results := now.workspace.benchmarks.results(now.query.get("bench", "maps"))):
            raise InputError("There are no results to save. Run the benchmark first.")
        return attachment(results_json(results), "benchmark.json", "application/json")

    @server.get(f"/download/{PLAN_FILE}")
    def plan() -> flask.Response:
        return attachment(plan_file(state()).encode(), PLAN_FILE, "application/toml")

    @server.get("/revision")
    def revision() -> str:
        return str(state().opened.revision)

    @server.get("/download/slicewise.toml")
    def config() -> flask.Response:
        now = state()
        if not (recipe := recipe_of(now.opened.description, now.parameters)):
            raise InputError("The sample has no files, and so no config.")
        return attachment(recipe.config.encode(), "slicewise.toml", "application/toml")

    @server.put("/upload")
    def upload() -> tuple[str, int]:
        request = flask.request
        size = request.content_length or 0
        request.max_content_length = max(size, limits.UPLOAD_BYTES)
        uploads = workspaces.to_change(browser_id()).uploads
        workspaces.trim()
        uploads.receive(request.args.get("batch", ""), request.args.get("name", ""), request.stream, size)
        return "", 204

    @server.post("/act/<name>")
    def act(name: str) -> dict[str, str | None]:
        """A refusal is an ordinary answer here, which the page shows beside the control."""
        if name not in ACTIONS:
            flask.abort(404)
        arguments = flask.request.get_json()
        try:
            return {"go": ACTIONS[name](ViewState(workspaces.to_change(browser_id()), flask.request.args), arguments)}
        except Exception as error:
            return {"error": explained(error)}
        finally:
            workspaces.trim()
