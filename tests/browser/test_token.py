"""By default the app opens only for its own user, whose browser needs no help."""

import os
import time
from pathlib import Path
from queue import SimpleQueue
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
import requests

from tests.support import PRINTED, SUBMISSION, TRUTH, serving
from visualizer.app.core.tokens import PASS_SECONDS, Passes, own_token
from visualizer.cli.browser import opened_in_browser

SEGMENTS = "download/segments.csv"


@pytest.fixture
def opened(monkeypatch, tmp_path):
    """What the browser is given on its command line."""
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr("webbrowser.open", (given := SimpleQueue()).put)
    return given


def test_only_the_user_gets_in_also_after_a_restart(write):
    files = write("truth.csv", TRUTH), write("noisy.csv", SUBMISSION)
    with requests.Session() as user:
        with serving(*files) as address:
            printed = PRINTED[address]
            assert requests.get(address + SEGMENTS).status_code == 403
            assert user.get(printed).url == address
            assert requests.get(printed, headers={"Host": "rebound.invalid"}).status_code == 403
        with serving(*files, port=urlsplit(address).port):
            assert PRINTED[address] == printed and "Old Town" in user.get(address + SEGMENTS).text
            for value in user.cookies.values():
                assert own_token() not in value and requests.get(f"{address}?token={value}").status_code == 403


def test_a_pass_runs_out_and_fits_one_token(monkeypatch):
    mine, other = Passes("mine"), Passes("other")
    issued, now = mine.issue(), time.time()
    assert mine.is_valid(issued) and not other.is_valid(issued) and mine.cookie != other.cookie
    monkeypatch.setattr(time, "time", lambda: now + PASS_SECONDS + 2)
    assert not mine.is_valid(issued)


@pytest.mark.parametrize("spoil", [Path.unlink, lambda file: file.chmod(0o644), lambda file: file.write_text("")])
def test_the_token_is_private_or_is_replaced(spoil, tmp_path, monkeypatch):
    monkeypatch.setenv("SLICEWISE_STATE", str(tmp_path / "state"))
    first, file = own_token(), tmp_path / "state" / "token"
    assert own_token() == first
    spoil(file)
    assert own_token() not in (first, "") and file.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("reach", [["--host", "0.0.0.0"], ["--public-url", "https://name.invalid", "--port", "1"]])
def test_no_token_is_refused_where_other_machines_could_come(cli, reach):
    result = cli("serve", "absent.csv", "--no-browser", "--no-token", *reach)
    assert result.code == 2 and "Leave out --no-token" in result.err


@pytest.mark.parametrize(("files", "path"), [(1, "/plan"), (2, "/")])
def test_the_browser_is_given_a_private_file_and_starts_on_plan_with_no_submission(
    cli, write, monkeypatch, opened, files, path
):
    def serve(*given, **_):
        given[-1]("http://127.0.0.1:1/?token=secret")
        address = opened.get(timeout=10)
        file = Path(url2pathname(urlsplit(address).path))
        assert "secret" not in address and file.parent == Path(os.environ["HOME"])
        assert file.stat().st_mode & 0o077 == 0 and f"url=http://127.0.0.1:1{path}?token=secret" in file.read_text()

    monkeypatch.setattr("visualizer.app.server.serve", serve)
    result = cli("serve", *[write("truth.csv", TRUTH)] * files)
    assert result.code == 0, result.err
    assert not list(Path().glob("*.html"))


def test_a_browser_gets_in_by_the_file_or_by_the_locked_page(browser, sample_app, opened):
    with browser.new_context() as context:
        page = context.new_page()
        with opened_in_browser(PRINTED[sample_app]):
            page.goto(opened.get(timeout=10), wait_until="commit")
            page.wait_for_selector("nav")
        assert page.url == sample_app
        context.clear_cookies()
        assert page.goto(sample_app + 'data?region="><b>').status == 403
        assert page.inner_text("h1") == "Slicewise is locked" and not page.locator(".problem, b").count()
        page.fill("#token", "wrong")
        page.click("button")
        assert "does not open" in page.inner_text(".problem")
        page.fill("#token", PRINTED[sample_app])
        page.click("button")
        page.wait_for_selector("nav")
        assert page.url.startswith(sample_app + "data?region=") and "token" not in page.url
