"""What differs on Windows: the registry's file types, and the shell's quotes."""

import mimetypes
import re
import sys
from contextlib import closing

import pytest

from visualizer.app.server import create_app
from visualizer.errors import InputError, with_value
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.reading.options import DataOptions
from visualizer.wording import shell_command
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.loading import open_dataset


@pytest.fixture
def workspaces(write):
    dataset = open_dataset(write("calls.csv", "region,type\nA,x\nB,y\n"), [], DataOptions(), Parameters())
    with closing(BrowserWorkspaces(dataset)) as opened:
        yield opened


def test_file_types_do_not_come_from_the_registry(workspaces, monkeypatch):
    for suffix in (".js", ".css", ".svg"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    assert mimetypes.guess_type("a.js")[0] == "text/plain"
    fresh = create_app(workspaces).test_client()
    addresses = re.findall(r'(?:src|href)="(/[^"]+)"', fresh.get("/").text)
    served = set()
    for address in [*addresses, "/assets/icon.svg"]:
        with fresh.get(address) as response:
            served.add(response.mimetype)
    assert served == {"text/javascript", "text/css", "image/svg+xml"}


@pytest.mark.parametrize(
    ("word", "on_windows"),
    [
        (r"C:\data\calls.csv", r"C:\data\calls.csv"),
        ("O'Hare calls.csv", '"O\'Hare calls.csv"'),
        ("age<5", '"age<5"'),
        ("x,y", '"x,y"'),
        ('kind="a, b"', '"kind=""a, b"""'),
        ("my folder\\", '"my folder\\\\"'),
    ],
)
def test_a_value_is_quoted_for_the_shell_and_plain_for_python(monkeypatch, word, on_windows):
    for platform in ("linux", "win32"):
        with monkeypatch.context() as patch:
            patch.setattr(sys, "platform", platform)
            command, error = shell_command(["slicewise", word]), InputError(with_value("--where", word))
        assert str(error) == f"where={word!r}"
    assert command == f"slicewise {on_windows}"
