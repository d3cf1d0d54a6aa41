"""A map's JSON draws with plain plotly.js and no request, as in JupyterLab and VS Code."""

import json

import plotly.graph_objects as go
import pytest
from plotly.offline import get_plotlyjs

from visualizer import figures
from visualizer.figures.choropleth import choropleth_spec
from visualizer.figures.score_maps import score_map_spec

DRAWN = """() => [...document.querySelectorAll(".choroplethlocation")]
    .filter((shape) => shape.getBoundingClientRect().width > 1).length"""


@pytest.fixture
def offline(browser):
    """A page with no network, and the requests that it tried."""
    page, requests = browser.new_page(), []

    def refuse(route):
        requests.append(route.request.url)
        route.abort()

    page.route(lambda url: not url.startswith(("file:", "data:", "blob:")), refuse)
    yield page, requests
    page.close()


def test_maps_draw_from_their_json_alone(results, offline):
    page, requests = offline
    page.set_content("<div id=plot></div>")
    page.add_script_tag(content=get_plotlyjs())

    def shapes_drawn(figure):
        script = "async (figure) => { await Plotly.newPlot('plot', figure).catch(() => {}); }"
        page.evaluate(script, json.loads(figure.to_json()))
        return page.evaluate(DRAWN)

    # The map has two regions and a shape with no data; without it there are two tiles.
    assert shapes_drawn(figures.score_map(results.card, results.atlas)) == 3
    assert shapes_drawn(figures.score_map(results.card)) == 2
    assert shapes_drawn(figures.verdict_map(results.assessment)) == 3
    assert page.locator(".cbtitle").text_content() == "Share of months that are faithful"
    assert shapes_drawn(figures.verdict_map(results.assessment, "2019-02")) == 3
    assert page.locator(".cbaxis").get_by_text("Faithful").count() == 1
    assert shapes_drawn(figures.difference_map(results.comparison, results.atlas)) == 3
    assert requests == []

    # When this fails, Plotly has stopped fetching the outline, and the hidden twin in `plotly_map` is no longer needed.
    assert shapes_drawn(go.Figure(choropleth_spec(score_map_spec(results.card.run(), results.atlas)))) == 0
    assert len(requests) == 1


def test_a_saved_map_draws_offline(results, offline, tmp_path):
    page, requests = offline
    figures.score_map(results.assessment).write_html(tmp_path / "map.html")
    page.goto((tmp_path / "map.html").as_uri())
    page.wait_for_function(f"({DRAWN})() === 3")
    assert requests == []
