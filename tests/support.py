"""Small files, a running server and a browser tab, for tests to share."""

import json
import os
import socket
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

import pandas as pd
import pytest

import visualizer as sw
from tests.forking import forked_command
from visualizer.measures.pie_chart.scorecard import score_submission

ROOT = Path(__file__).parents[1]
# Small tables in the shapes that agencies publish, with invented values.
CASES = ROOT / "tests" / "cases"

TRUTH = """neighborhood,year,month,Theft,Noise,Fire
Old Town,2019,1,60,40,0
Old Town,2019,2,1200,300,100
New Bay,2019,1,1,19,0
New Bay,2019,2,5,5,5
"""
SUBMISSION = """epsilon,neighborhood,year,month,Theft,Noise,Fire
1.0,Old Town,2019,1,40,60,0
1.0,Old Town,2019,2,1900,200,110
1.0,New Bay,2019,1,0,19,7
1.0,New Bay,2019,2,5,5,5
"""


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def squares(*names, field="name"):
    """GeoJSON with a row of touching squares, one for each name."""
    features = [
        {
            "type": "Feature",
            "properties": {field: name},
            "geometry": {"type": "Polygon", "coordinates": [[[x, 40], [x + 1, 40], [x + 1, 41], [x, 41], [x, 40]]]},
        }
        for x, name in enumerate(names, 10)
    ]
    return {"type": "FeatureCollection", "features": features}


# For the address of each server that `serving` started, the one that it printed, with its token.
# A plug-in that is named as module:function has its modules reloaded, this one among them.
PRINTED = globals().get("PRINTED", {})
USED_PORTS = []


def familiar_port():
    """A free port, used before if possible. The browser keeps compiled scripts by address, which saves a second."""
    for port in USED_PORTS:
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    with socket.create_server(("127.0.0.1", 0)) as listener:
        USED_PORTS.append(listener.getsockname()[1])
    return USED_PORTS[-1]


@contextmanager
def running(command, cwd):
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=cwd) as process:
        try:
            yield process.stdout
        finally:
            process.terminate()


@contextmanager
def serving(*arguments, command=None, cwd=None, port=0):
    """Runs `slicewise serve` on a free port, and gives its address without the token, which a `Tab` brings.

    The process is forked, unless a `command` is to start it. That one gets a new port, so nothing comes from a cache.
    """
    port = port or (0 if command else familiar_port())
    words = ["serve", *map(str, arguments), "--port", str(port), "--no-browser"]
    with running([*command, *words], cwd) if command else forked_command(words, cwd) as output:
        line = output.readline()
        assert line.startswith("Slicewise is at "), line
        address = line.split()[-1].partition("?")[0]
        PRINTED[address] = line.split()[-1]
        yield address
        del PRINTED[address]


SETTLED = """() => document.querySelector("main")
    && (window.slicewise.scheduler?.isIdle() ?? true) && !document.querySelector("[aria-busy]")
    && (!location.protocol.startsWith("file") || document.querySelector(".map canvas, #explorer:not(:has(.map))"))
    && [...document.querySelectorAll(".chart")].every((chart) => chart.querySelector(".main-svg"))"""

# The last map is the one beside the pies, where a report has two.
MAP = "[data-widget=map] >> nth=-1"


class Tab:
    def __init__(self, context, address, width, height):
        self.page = page = context.new_page()
        page.set_viewport_size({"width": width, "height": height})
        self.faults = []
        home = address.partition("#")[0] if address.startswith("file:") else "{}://{}/".format(*urlsplit(address))

        def guard(request):
            if not request.url.startswith((home, "blob:", "data:")):
                self.faults.append(f"outside request: {request.url}")

        page.on("request", guard)
        page.on("console", lambda message: message.type == "error" and self.faults.append(message.text))
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.set_default_timeout(60_000)
        if home in PRINTED:
            context.request.get(PRINTED[home], max_redirects=0)
        self.open(address)

    def open(self, address):
        self.page.goto(address)
        self.settle()
        return self

    def settle(self):
        """Waits until nothing has been loading for two looks in a row."""
        for _ in range(2):
            self.page.wait_for_timeout(100)
            for _ in range(3000):
                if self.page.evaluate(SETTLED):
                    break
                self.page.wait_for_timeout(40)
            else:
                raise AssertionError("the page never finished loading")

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.page.url).query))

    def text(self, selector):
        return " ".join(self.page.locator(selector).first.inner_text().split())

    def count(self, selector):
        return self.page.locator(selector).count()

    def rows(self, selector):
        script = "(rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent))"
        return self.page.locator(f"{selector} tbody tr").evaluate_all(script)

    def click(self, selector):
        self.page.locator(selector).first.click()
        self.settle()

    def choose(self, name, value):
        self.page.select_option(f"select[name={name}]", value)
        self.settle()

    def upload(self, role, *paths):
        self.page.set_input_files(f"input[name=upload-{role}]", paths)
        self.settle()

    def regions(self, selector=MAP):
        """A map's regions by label: see DrawnRegion in assets/types/map.d.ts."""
        return self.page.locator(selector).evaluate("(node) => slicewise.map.regions(node)")

    def point_in(self, label):
        self.page.locator(MAP).scroll_into_view_if_needed()
        return self.page.locator(MAP).evaluate("(node, label) => slicewise.map.regions(node)[label].point", label)

    def click_region(self, label):
        x, y = self.point_in(label)
        self.page.mouse.click(x, y)
        self.settle()

    def pies(self):
        return self.page.evaluate("document.querySelector('.pies .plot').data.map((pie) => pie.values)")


def scored(true, private, types=None, **settings):
    """One region's run, with a row of counts for each month."""
    frames = []
    for counts in (true, private):
        frame = pd.DataFrame(counts, columns=types or list("ABCDEFGHIJKLMNOPQRSTUVWXYZ")[: len(counts[0])])
        frames.append(frame.assign(region="Here", year=2019, month=range(1, len(counts) + 1)))
    return sw.score(*frames, **settings).run()


def cards_of(dataset):
    return [score_submission(submission, dataset.parameters) for submission in dataset.submissions]
