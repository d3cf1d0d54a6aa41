"""Every table on every page of the sample, against its download."""

import csv
import io
import json
import re
import time
from contextlib import closing
from itertools import chain

import pytest

from visualizer.app.pages import PAGES
from visualizer.app.server import create_app
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.reading.options import DataOptions
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.loading import sample_dataset

NUMBER = re.compile(r"([+−-]?\d[\d,]*(?:\.(\d+))?)(%?)")
# Districts and groups of types keep the sample quick, and every table is still there.
VIEW = {"level": "grouped", "view": "grouped", "epsilons": "1", "trials": "2"}


@pytest.fixture(scope="module")
def client():
    with closing(BrowserWorkspaces(sample_dataset(DataOptions(), Parameters()))) as workspaces:
        client = create_app(workspaces).test_client()
        assert client.post("/act/start-benchmark", query_string=VIEW, json=0).json == {"go": None}
        yield client


def finished(client, panel, query):
    while (answer := client.get(f"/panel/{panel}", query_string=query).json)["pending"]:
        time.sleep(0.02)
    return answer["content"]


def elements(content):
    """The kind and the properties of each of Dash's components."""
    if isinstance(content, list):
        for item in content:
            yield from elements(item)
    elif isinstance(content, dict) and "props" in content:
        yield content["type"], content["props"]
        yield from elements(content["props"].get("children"))


def words(props):
    children = [props.get("children"), *(inner.get("children") for _, inner in elements(props.get("children")))]
    return "".join(child for child in children if isinstance(child, str))


def tables(content):
    """The label and the rows of each table: a widget, a heat table, or one of a segment's two."""
    if isinstance(content, dict) and "segment" in content:
        yield "Scores by period", [row["cells"] for row in content["region"]["rows"]]
        yield "Slices", [[row["name"], *chain(*row["cells"])] for row in content["segment"]["legend"]]
    for _, props in elements(content):
        if props.get("data-widget") == "table":
            spec = json.loads(props["data-spec"])
            yield (
                spec["label"],
                [[cell["text"] if isinstance(cell, dict) else cell for cell in row] for row in spec["rows"]],
            )
        elif "data-table" in props:
            _, *rows = (row for kind, row in elements(props["children"]) if kind == "Tr")
            yield props["aria-label"], [[words(cell["props"]) for cell in row["children"]] for row in rows]


def numbers_in(text):
    """Each number, and how far rounding may have moved it."""
    for written, decimals, percent in NUMBER.findall(text):
        scale = 100 if percent else 1
        yield float(written.replace("−", "-").replace(",", "")) / scale, 0.50001 / 10 ** len(decimals) / scale


def holds(saved, shown):
    """Whether a file's row has every number of a row on the page, in some column and before rounding."""
    values = [float(cell) for cell in saved if re.fullmatch(r"-?[\d.]+(e-?\d+)?", cell)]
    values += [value for cell in saved for value, _ in numbers_in(cell)]
    wanted = (number for cell in shown if not re.search(r"[^\W\d]{3}|[<>]", cell) for number in numbers_in(cell))
    return all(any(abs(value - number) <= slack for value in values) for number, slack in wanted)


@pytest.mark.parametrize("period", ["", "2019-06"])
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.title)
def test_every_row_on_the_page_is_in_the_file_in_the_same_order(client, page, period):
    query = VIEW | {"period": period}
    panels = [placed["name"] for placed in client.get(f"/page{page.path}", query_string=query).json["panels"]]
    toggles = (props for name in panels for _, props in elements(finished(client, name, query)))
    query["open"] = ",".join(json.loads(props["data-set"])["open"] for props in toggles if "aria-expanded" in props)
    found = [(name, *table) for name in panels for table in tables(finished(client, name, query))]
    assert found or page.title in ("Tune", "Plan", "Data")
    for name, label, rows in found:
        answer = client.get(f"/download/{name}/table", query_string=query | {"item": label})
        assert answer.status_code == 200, (label, answer.text)
        saved = list(csv.reader(io.StringIO(answer.text)))
        if "percent_error" in saved[0]:
            at = saved[0].index("percent_error")
            saved[1:] = [[*line[:at], f"{line[at]}%", *line[at + 1 :]] for line in saved[1:]]
        if name == "regions-board":
            # Its file has a row for each region, since they are too many to be a spreadsheet's columns.
            left = list(zip(*saved, strict=True))
            assert all(any(column[0] == row[0] and holds(column, row[1:]) for column in left) for row in rows)
            continue
        # The pies' legend goes by size, and its file by the list of all record types.
        rest = saved[1:] if label == "Slices" else iter(saved[1:])
        for row in rows:
            assert any(holds(line, row) for line in rest), f"{label}: {row} is not in the file, or not in its place"
