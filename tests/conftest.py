import gc
import os
import shutil
import sys
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from tests.forking import fork_from_now_on
from tests.support import ROOT, Result, Tab, serving, unavailable
from visualizer.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")

CHROMIUM_FLAGS = [
    # Nothing but loopback can be reached. Refusing requests with Playwright's routes would turn the cache off.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--process-per-site",
    # A test's page is closed before its optimised scripts could repay the compiling. A script that is compiled while
    # it streams in is compiled anew for each page. A roomy heap is collected less often.
    "--js-flags=--no-opt --no-maglev --no-script-streaming --no-flush-bytecode"
    " --min-semi-space-size=64 --initial-old-space-size=400",
]


def pytest_configure():
    # The workers, which start after this, have the cores already. Idle linear-algebra threads would spin on them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)
    fork_from_now_on()


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Files with browser tests come first, then those with most tests, so that no worker ends with a long one."""
    slow = {item.path for item in items if "browser" in item.fixturenames}
    sizes = Counter(item.path for item in items)
    items.sort(key=lambda item: (item.path not in slow, -sizes[item.path], item.path))


def pytest_collection_finish():
    """The modules and the tests stay to the end, so the collector need not look through them again and again."""
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def empty_cache(tmp_path_factory):
    """Keeps the tests from seeing, or changing, the files that the user has fetched and the user's token."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SLICEWISE_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("SLICEWISE_STATE", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture(scope="session", autouse=True)
def quick_dash():
    """To name its caller, each new Dash app looks for every frame of pytest's deep stack in all the modules."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("dash.dash.get_caller_name", lambda: "__main__", raising=False)
        yield


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file into the working folder and gives its name."""
    monkeypatch.chdir(tmp_path)

    def write_file(name, content):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    return write_file


@pytest.fixture
def cli(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Result(stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def real():
    folder = Path(os.environ.get("SLICEWISE_REAL_DATA", ROOT.parent / "shared" / "data")).resolve()
    if not folder.is_dir():
        unavailable("the real data is absent; set SLICEWISE_REAL_DATA to its folder")
    return folder


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        # The headless shell comes first, since it takes far less processor time.
        names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
        found = map(shutil.which, (*names, playwright.chromium.executable_path))
        if not (path := next(filter(None, found), None)):
            unavailable("NO BROWSER TEST RAN: install Chromium, or run 'playwright install chromium'")
        chromium = playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def idle_contexts():
    return []


def warm_context(browser):
    """An empty page keeps the site's process alive between tests, which halves the time that a page takes to open."""
    context = browser.new_context()
    empty = context.new_page()
    empty.route("**/*", lambda route: route.fulfill(body=""))
    empty.goto("http://127.0.0.1/")
    return context


@pytest.fixture
def visit(browser, idle_contexts):
    """Opens an address with cookies of its own. The test fails on a console error or an outside request."""
    contexts, tabs = [], []

    def open_tab(address, width=1440, height=900):
        contexts.append(idle_contexts.pop() if idle_contexts else warm_context(browser))
        tabs.append(Tab(contexts[-1], address, width, height))
        return tabs[-1]

    yield open_tab
    for context in reversed(contexts):
        for page in context.pages[1:]:
            page.close()
        context.clear_cookies()
        context.clear_permissions()
        idle_contexts.append(context)
    assert [fault for tab in tabs for fault in tab.faults] == []


@pytest.fixture(scope="session")
def sample_app():
    """In a new Python, so that the pages are also seen to work with only what the command itself imports."""
    with serving(command=[sys.executable, "-m", "visualizer"]) as address:
        yield address
