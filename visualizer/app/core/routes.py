"""What the app serves beside Dash's own routes: pages, panels, shapes, downloads, uploads and actions."""

import json
import mimetypes
from importlib.resources import files

import flask
from plotly.io.json import to_json_plotly
from werkzeug.wrappers import Response

from visualizer import limits
from visualizer.app.core.answers import page_answer, panel_answer
from visualizer.app.core.downloads import CSV_DOWNLOADS, attachment, file_name
from visualizer.app.core.guards import browser_id
from visualizer.app.core.panel_downloads import PanelDownload
from visualizer.app.core.panels import ACTIONS, PANELS, Entry, explained
from visualizer.app.core.question_keys import saved_questions
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages.benchmark import current_benchmark
from visualizer.app.pages.data_open import work_download
from visualizer.app.pages.plan_release import plan_file
from visualizer.bench.storage import results_json
from visualizer.errors import InputError
from visualizer.figures.map_scene import packed_scene
from visualizer.library.reporting import report_page
from visualizer.model.atlas import Atlas
from visualizer.model.counts import GroundTruth
from visualizer.planning.words import PLAN_FILE
from visualizer.reading.geo.names import find_options
from visualizer.resources import ASSETS, joined_assets
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.recipe import recipe_of_view
from visualizer.workspace.saved_work.contents import SavedView

_YEAR = 365 * 24 * 3600
ROUTES = flask.Blueprint("slicewise", __name__)


def _scene_json(truth: GroundTruth, atlas: Atlas) -> bytes:
    return json.dumps(packed_scene(truth.regions, atlas), separators=(",", ":")).encode()


def _as_json(answer: object) -> flask.Response:
    """Plotly's encoder knows figures and Dash's components."""
    return flask.Response(to_json_plotly(answer), mimetype="application/json")


def _workspaces() -> BrowserWorkspaces:
    workspaces: BrowserWorkspaces = flask.current_app.config["WORKSPACES"]
    return workspaces


def _state() -> ViewState:
    return ViewState(_workspaces().to_read(browser_id()), flask.request.args)


def _named(register: dict[str, Entry], name: str) -> Entry:
    return register.get(name) or flask.abort(404)


@ROUTES.app_errorhandler(InputError)
def refuse(error: InputError) -> flask.Response:
    return flask.Response(explained(error), 400, mimetype="text/plain")


@ROUTES.get("/assets/all.<any(js, css):kind>")
def all_assets(kind: str) -> Response:
    """The scripts or the styles, in name order. A request for each would hold up the first paint."""
    text = joined_assets(*sorted(file.name for file in ASSETS.glob(f"*.{kind}")))
    response = flask.Response(text, mimetype=mimetypes.types_map[f".{kind}"], headers={"Cache-Control": "no-cache"})
    response.add_etag()
    return response.make_conditional(flask.request)


@ROUTES.get("/plotly/<version>.js")
def plotly_script(version: str) -> flask.Response:
    return flask.send_file(str(files("plotly") / "package_data" / "plotly.min.js"), max_age=_YEAR)


@ROUTES.get("/shapes/<map_id>.json")
def shapes(map_id: str) -> flask.Response:
    now = _state()
    if map_id != now.dataset.map_id:
        flask.abort(404)
    return flask.Response(now.cached(_scene_json, now.truth, now.dataset.atlas), mimetype="application/json")


@ROUTES.get("/plan-shapes/<map_id>.json")
def planned_shapes(map_id: str) -> flask.Response:
    found = _state().workspace.planner.result
    if found is None or map_id != found.seen.map_id:
        flask.abort(404)
    return flask.Response(_scene_json(found.seen.truth, found.seen.atlas), mimetype="application/json")


@ROUTES.get("/regions.json")
def region_names() -> flask.Response:
    return flask.jsonify(find_options(_state().truth.regions))


@ROUTES.get("/page/")
@ROUTES.get("/page/<path:path>")
def page(path: str = "") -> flask.Response:
    return _as_json(page_answer(_state(), f"/{path}"))


@ROUTES.get("/panel/<name>")
def panel(name: str) -> flask.Response:
    return _as_json(panel_answer(_state(), _named(PANELS, name)))


@ROUTES.get("/download/<name>.csv")
def table(name: str) -> flask.Response:
    return _named(CSV_DOWNLOADS, name).response(_state())


@ROUTES.get("/download/<name>/<any(table, caption):what>")
def from_panel(name: str, what: str) -> flask.Response:
    asked = flask.request.args
    download = PanelDownload(_state(), _named(PANELS, name), asked.get("item", ""), asked.get("of", ""))
    return download.csv() if what == "table" else flask.jsonify(download.caption())


@ROUTES.get("/download/report.html")
def report() -> flask.Response:
    now = _state()
    others = [now.card_of(item) for item in now.dataset.submissions if item is not now.submission]
    cards, settings = [now.card, *others], now.assessment_settings
    title, note = now.query.get("title"), now.query.get("note")
    page = report_page(
        now.dataset, cards, settings, None, now.run.epsilon, title, note, saved_questions(now), measure=now.measure
    )
    return attachment(page.encode(), file_name(now, "report.html"), "text/html")


@ROUTES.get("/download/benchmark.json")
def benchmark() -> flask.Response:
    if not (results := current_benchmark(_state()).result):
        raise InputError("There are no results to save. Run the benchmark first.")
    return attachment(results_json(results), "benchmark.json", "application/json")


@ROUTES.get(f"/download/{PLAN_FILE}")
def plan() -> flask.Response:
    return attachment(plan_file(_state()).encode(), PLAN_FILE, "application/toml")


@ROUTES.get("/download/slicewise.toml")
def config() -> flask.Response:
    now = _state()
    if not (recipe := recipe_of_view(now.opened, now.view, now.parameters)):
        raise InputError("The sample has no files, and so no config.")
    return attachment(recipe.config.encode(), "slicewise.toml", "application/toml")


@ROUTES.get("/download/work/")
@ROUTES.get("/download/work/<page>")
def work(page: str = "") -> flask.Response:
    return work_download(_state(), SavedView.of(f"/{page}", flask.request.args.to_dict()))


@ROUTES.put("/upload")
def upload() -> tuple[str, int]:
    request = flask.request
    size = request.content_length or 0
    request.max_content_length = max(size, limits.UPLOAD_BYTES)
    uploads = _workspaces().to_change(browser_id()).uploads
    _workspaces().trim()
    batch, name, folder = (request.args.get(key, "") for key in ("batch", "name", "folder"))
    uploads.receive(batch, name, request.stream, size, folder)
    return "", 204


@ROUTES.post("/act/<name>")
def act(name: str) -> dict[str, str | None]:
    """A refusal is an ordinary answer here, which the page shows beside the control."""
    change, arguments = _named(ACTIONS, name), flask.request.get_json()
    try:
        return {"go": change(ViewState(_workspaces().to_change(browser_id()), flask.request.args), arguments)}
    except Exception as error:
        return {"error": explained(error)}
    finally:
        _workspaces().trim()
