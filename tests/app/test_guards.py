from contextlib import closing
from pathlib import Path

import pytest

from tests.support import SUBMISSION, TRUTH
from visualizer import limits
from visualizer.app.server import create_app
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.reading.options import DataOptions
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.loading import open_dataset

SEGMENTS = "/download/segments.csv"


@pytest.fixture
def workspaces(write):
    dataset = open_dataset(write("truth.csv", TRUTH), [write("noisy.csv", SUBMISSION)], DataOptions(), Parameters())
    with closing(BrowserWorkspaces(dataset)) as opened:
        yield opened


@pytest.fixture
def app(workspaces):
    return create_app(workspaces)


def add_submission(client, name, text):
    sent = client.put("/upload", query_string={"batch": "1", "name": name}, data=text)
    return (
        sent if sent.status_code != 204 else client.post("/act/add-files", json={"role": "submissions", "batch": "1"})
    )


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "127.0.0.1:8050", "Origin": "http://127.0.0.1:8050"}, 200),
        ({"Host": "[::1]:8050"}, 200),
        ({"Host": "rebound.invalid"}, 403),
        ({"Host": "localhost.rebound.invalid"}, 403),
        ({"Origin": "http://other.invalid"}, 403),
        ({"Origin": "http://localhost:9"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "no-cors"}, 403),
    ],
)
def test_host_and_origin(app, headers, status):
    assert app.test_client().get(SEGMENTS, headers=headers).status_code == status


def test_the_token_opens_every_route_and_nothing_else_does(workspaces):
    client = create_app(workspaces, "secret").test_client()
    for path in ("/", SEGMENTS, "/_dash-layout", "/assets/base.css", "/?token=wrong", "/?token=é"):
        assert client.get(path).status_code == 403
    assert client.get("/data?token=secret&region=1").location == "/data?region=1"
    assert "Old Town" in client.get(SEGMENTS).text


def test_a_rewritten_host_is_answered_only_where_there_is_a_token(workspaces, app):
    proxied = {"Origin": "https://public.invalid", "Sec-Fetch-Site": "same-origin", "Sec-Fetch-Mode": "cors"}
    assert app.test_client().get(SEGMENTS, headers=proxied).status_code == 403
    client = create_app(workspaces, "secret").test_client()
    assert client.get(SEGMENTS, headers=proxied).status_code == 403
    client.get("/?token=secret")
    assert client.get(SEGMENTS, headers=proxied).status_code == 200
    assert client.get(SEGMENTS, headers=proxied | {"Sec-Fetch-Site": "cross-site"}).status_code == 403


def test_one_browsers_upload_is_not_anothers(app):
    mine, other = app.test_client(), app.test_client()
    before = other.get(SEGMENTS).text
    assert add_submission(mine, "noisy.csv", TRUTH).json == {"go": None}
    assert mine.get(SEGMENTS).text != before
    assert other.get(SEGMENTS).text == before


def test_one_byte_over_the_limit_offers_the_command_line(app, monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_BYTES", len(TRUTH))
    client = app.test_client()
    assert add_submission(client, "a.csv", TRUTH).json == {"go": None}
    refusal = add_submission(client, "a.csv", TRUTH + "\n")
    assert refusal.status_code == 400 and "slicewise serve" in refusal.text


def test_no_request_names_a_path(app, workspaces, tmp_path):
    client = app.test_client()
    client.put("/upload", query_string={"batch": "../..", "name": str(tmp_path / "planted.csv")}, data=TRUTH)
    assert not Path("planted.csv").exists()
    assert "cannot be set" in client.post("/act/choose", json=["boundaries", "truth.csv"]).json["error"]


def test_uploads_are_private_and_go_with_the_server(app, workspaces, tmp_path):
    app.test_client().put("/upload", query_string={"batch": "1", "name": "secret.csv"}, data=TRUTH)
    folder = Path(workspaces._uploads.name)
    assert folder.stat().st_mode & 0o077 == 0 and list(folder.rglob("secret.csv"))
    workspaces.close()
    assert not folder.exists()
