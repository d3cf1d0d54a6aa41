"""The charts of a question show its numbers."""

import json

import numpy as np
import pandas as pd
import pytest
from plotly.offline import get_plotlyjs

import visualizer as sw
from tests.support import squares
from visualizer import figures

NAMES = ["<i>Rare", *"BCDEFG"]


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    segments = {"region": ["North", "North", "South", "South"], "year": 2019, "month": [1, 2, 1, 2]}
    true = pd.DataFrame(np.outer([1, 3, 0, 1], [1, 900, 510, 330, 200, 100, 2]), columns=NAMES).assign(**segments)
    published = true.assign(**{NAMES[0]: [0, 0, 2, 9], "G": 50})
    shapes = tmp_path_factory.mktemp("counts") / "map.geojson"
    shapes.write_text(json.dumps(squares("North", "South")))
    return sw.open(true, published, boundaries=shapes).query(types=NAMES[0], since="2019-02")


def test_over_time_has_every_period_and_shades_the_chosen(result):
    chart = figures.counts_over_time(result)
    assert [(line.name, line.y) for line in chart.data] == [("True", (1, 4)), ("Published", (2, 9))]
    assert [(band.x0, band.x1) for band in chart.layout.shapes] == [(0.5, 1.5)]


def test_by_type_has_every_type_or_the_telling_ones(result):
    assert figures.counts_by_type(result).layout.yaxis.ticktext == ("<b>&lt;i&gt;Rare</b>", *"BCDEFG")
    chart = figures.counts_by_type(result, most=3)
    assert chart.layout.yaxis.ticktext[1:] == ("B", "G")
    assert [bars.x for bars in chart.data[:2]] == [(4, 3600, 8), (9, 3600, 100)]
    assert "3 of 7" in chart.layout.xaxis.title.text
    with pytest.raises(sw.InputError, match="most=0"):
        figures.counts_by_type(result, most=0)


def test_a_zero_keeps_its_label_on_a_log_scale():
    true = pd.DataFrame({"region": ["North"], "A": 900, "B": 0})
    zeros = figures.counts_by_type(sw.query(true, true.assign(B=2))).data[2]
    assert (zeros.text, zeros.y) == ("0", (0.8,))


def test_error_by_size(result):
    assert [(bars.x, bars.y) for bars in figures.error_by_size(result).data] == [(("1 to 9",), (y,)) for y in (5.5, 8)]


def test_without_a_map_a_region_has_one_place_among_the_tiles():
    true = pd.DataFrame({"region": [*"ABC"], "a": [20, 10, 30], "b": 1})
    chart = figures.count_maps(sw.open(true, true.assign(a=[5, 50, 31])).query())
    drawn = [trace for trace in chart.data if trace.type == "choropleth" and trace.visible is not False]
    assert [[label for (label,) in trace.customdata] for trace in drawn] == [["B", "A", "C"]] * 3


def test_the_maps_share_a_scale_and_draw_offline(result, browser):
    chart = figures.count_maps(result)
    true, published, difference = (trace for trace in chart.data if trace.visible is not False)
    assert true.colorbar.ticktext == published.colorbar.ticktext
    assert published.z[0] < true.z[1] < true.z[0] < published.z[1]
    assert difference.z == (-3, 8)
    assert "3 true, 0 published<br>3 too few" in difference.hovertext[0]
    with browser.new_context(offline=True) as context:
        page, requests = context.new_page(), []
        page.on("request", requests.append)
        page.set_content("<div id=plot></div>")
        page.add_script_tag(content=get_plotlyjs())
        page.evaluate("async (figure) => { await Plotly.newPlot('plot', figure); }", json.loads(chart.to_json()))
        assert (page.locator(".choroplethlocation").count(), requests) == (6, [])
