"""The report's script must get out of its columns just what the app shows."""

import json

import numpy as np
import pandas as pd
import pytest

import visualizer as sw
from visualizer.figures.segment_view import SegmentViews
from visualizer.report.views import run_views
from visualizer.resources import joined_assets

UNPACK = """(text) => {
  const { regions, segments } = JSON.parse(text);
  return JSON.stringify(Object.entries(regions).map(([label, region]) => {
    const table = slicewise.reportTable(segments, label, region);
    return [table, table.rows.map((_, row) => slicewise.reportSegment(segments, region.span[0] + row))];
  }));
}"""


def simulated(types, periods, scale):
    """Counts of every size, with segments that are empty in one file or in both."""
    rng = np.random.default_rng(0)
    keys = pd.MultiIndex.from_product(
        [list("PQRSTUV"), [2019], range(1, periods + 1)], names=["region", "year", "month"]
    )
    true = rng.poisson(rng.lognormal(2, 2, (len(keys), 1)) * rng.exponential(1, (len(keys), types)))
    private = np.maximum(true + rng.integers(-9, 30, true.shape), 0)
    true[:2], private[1:3] = 0, 0
    names = [f"Type {number}" for number in range(types)]
    return [pd.DataFrame(counts, keys, names).reset_index() for counts in (true, private * scale)]


@pytest.mark.parametrize(
    ("types", "periods", "scale", "threshold"),
    [(12, 4, 1, 0.05), (60, 2, 0.37, 0.005), (5, 1, 1, 0.05), (30, 2, 1, 0.9)],
)
def test_the_report_shows_each_segment_as_the_app_does(browser, types, periods, scale, threshold):
    assessed = sw.assess(*simulated(types, periods, scale), frequency_threshold=threshold).run()
    with browser.new_page() as page:
        page.add_script_tag(content="window.slicewise = {};" + joined_assets("report/segments.js"))
        unpacked = json.loads(page.evaluate(UNPACK, json.dumps(run_views(assessed.run, 1000))))
    views = SegmentViews(assessed.run)
    assert len(unpacked) == 7
    for table, segments in unpacked:
        region = views.truth.regions.position[table["label"]]
        expected = [views.segment(segment) for segment in views.segments_of(region)]
        for pie in (pie for segment in expected for pie in segment["pies"]):
            del pie["trace"]["hovertext"]
            pie["trace"]["hoverinfo"] = "skip"
        assert [table, segments] == json.loads(json.dumps([views.region(region), expected]))
