"""The report in a browser, and on paper."""

import json

import numpy as np
import pandas as pd
import pypdfium2
import pytest
from scipy import ndimage

import visualizer as sw

MONTHS = pd.period_range("2017-01", periods=36, freq="M")
TYPES = [f"Kind {letter}" for letter in "ABCDEFGHIJKLMNOP"]
# Four squares that make one, on the equator, so that a map which prints whole is as wide as it is high.
CORNERS = {"North West": (0, 0), "North East": (1, 0), "South West": (0, -1), "South East": (1, -1)}


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """A perfect run at ε 10 and a useless one at ε 1, with tables that are longer than a window."""
    folder = tmp_path_factory.mktemp("report")
    segments = pd.DataFrame([(name, str(month)) for name in CORNERS for month in MONTHS], columns=["region", "period"])
    truth = segments.assign(**dict.fromkeys(TYPES, 4000))
    useless = truth.assign(**dict.fromkeys(TYPES[1:], 0), epsilon=1)
    features = [
        {
            "type": "Feature",
            "properties": {"name": name},
            "geometry": {"type": "Polygon", "coordinates": [[[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1], [x, y]]]},
        }
        for name, (x, y) in CORNERS.items()
    ]
    (folder / "map.json").write_text(json.dumps({"type": "FeatureCollection", "features": features}))
    data = sw.open(truth, {"trial": pd.concat([useless, truth.assign(epsilon=10)])}, boundaries=folder / "map.json")
    data.write_report(folder / "report.html", epsilon=1)
    return (folder / "report.html").as_uri(), data.assess()


def missing(parts, *pages):
    """The parts that are not printed on these pages, however their lines break."""
    printed = "".join("".join(page.get_textpage().get_text_bounded().split()) for page in pages)
    return [part for part in parts if "".join(part.split()) not in printed]


def map_size(page):
    """The height and width in points of the topmost solid patch of colour. Text and bars are too thin to count."""
    coloured = page.render().to_numpy()[..., :3].min(axis=2) < 200
    patches, _ = ndimage.label(
        ndimage.binary_closing(ndimage.binary_opening(coloured, np.ones((16, 16))), iterations=3)
    )
    return [span.stop - span.start for span in ndimage.find_objects(patches)[0]]


def test_the_memo_follows_the_run_picker_and_all_prints_whole_from_any_window(visit, report):
    address, assessment = report
    useless, perfect = assessment.runs
    tab = visit(address, 1100, 750)
    assert tab.text("h1:visible") == useless.headline and f"{useless.run.title}:" in tab.text("#memo-map")
    tab.page.select_option("#run-picker select", label=perfect.run.title)
    tab.settle()
    assert tab.text("h1:visible") == perfect.headline and f"{perfect.run.title}:" in tab.text("#memo-map")
    assert tab.text("#pickers option:checked") == perfect.run.title

    in_memo = [
        perfect.headline,
        *perfect.alerts,
        "Main risks",
        "What to do",
        *perfect.advice.values(),
        "Epsilon (ε) is",
    ]
    rows = [*map("".join, tab.rows(".periods")), *TYPES]
    assert len(rows) == len(MONTHS) + len(TYPES)
    for width, height, paper in [(1100, 750, "Letter"), (1920, 1080, "A4"), (390, 800, "Letter")]:
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.settle()
        memo, closer, *rest = pypdfium2.PdfDocument(tab.page.pdf(format=paper))
        assert missing(in_memo, memo) == [] and missing([useless.headline], memo)
        assert missing(["A closer look", "0 worst", "1 best"], closer) == []
        assert missing(rows, closer, *rest) == []
        for high, wide in map(map_size, (memo, closer)):
            assert high > 150 and wide == pytest.approx(high, rel=0.03)
