"""The switches and the leaderboard, on Baltimore."""

from tests.browser.test_refresh import Server
from tests.real_data.test_real_views import BY_QUARTER
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.reading.options import DataOptions
from visualizer.workspace.loading import open_dataset


def test_quarters_districts_and_a_cell_of_the_leaderboard(real, visit, write):
    folder = real / "baltimore"
    halves = write("halves.csv", "code,half\n" + "".join(f"{n},{'Odd' if n % 2 else 'Even'}\n" for n in range(278)))
    files = folder / "ground_truth.csv", [folder / "submissions" / name for name in ("lap.csv", "lap_eps2.csv")]
    server = Server(open_dataset(*files, DataOptions(group_regions=halves), Parameters(), for_views=True))
    server.start()
    try:
        tab = visit(f"{server.address.rstrip('/')}/compare?level=ungrouped&period=2019-06")
        assert tab.count("select[name=view]") == 0
        tab.page.focus("select[name=grain]")
        tab.choose("grain", "quarter")
        assert tab.query == {"level": "ungrouped", "grain": "quarter"}
        assert tab.page.evaluate("document.activeElement.name") == "grain"
        assert tab.text("#views-board th.current") == "By quarter, Neighborhoods"
        for points in BY_QUARTER:
            assert f"{points:.2f}" in tab.text("#ranking")
        assert len(tab.regions()) == 278

        tab.click("#views-board tr:has(th[title='lap at ε 2']) td:last-child a")
        assert tab.query == {"grain": "quarter", "submission": "lap", "epsilon": "2"}
        assert " of 8" in tab.text("h1")
        assert len(tab.regions()) == 2
    finally:
        server.stop()
