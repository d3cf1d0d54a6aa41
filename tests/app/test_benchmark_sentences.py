"""What the Benchmark page says around the results for maps."""

from contextlib import closing

from tests.app.test_odd_data import drawn
from tests.app.test_page_sentences import DATA
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages import benchmark, benchmark_maps
from visualizer.bench.runner import run_grid
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.reading.options import DataOptions
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.dataset import open_dataset


def test_the_results_follow_the_measure_and_the_open_data(write):
    def opened(name):
        truth = write(f"{name}.csv", DATA[name]["truth"])
        return closing(BrowserWorkspaces(open_dataset(truth, [], DataOptions(), Parameters())))

    def text(workspaces, **query):
        workspaces.shared.benchmarks.show(results)
        return str(drawn(benchmark.benchmark_results, workspaces.shared, query))

    with opened("blank") as own, opened("exact") as other:
        invitation = str(drawn(benchmark.benchmark_results, own.shared, {}))
        state = ViewState(own.shared, {"trials": "2", "epsilons": "1"})
        results = run_grid(benchmark_maps.grid(state), workers=1)
        by_score, by_error, elsewhere = text(own), text(own, rank="mae"), text(other)
        glossary = str(benchmark_maps.glossary(state))
    assert "Which mechanism suits this data?" in invitation and "problem" not in invitation
    assert "Score against epsilon" in by_score and "Score against epsilon" not in by_error
    assert "Lower is better" in by_error and "Lower is better" not in by_score
    assert "role='status'" in by_score and "role='status'" not in by_error
    for offer in ("Click a mechanism", "explore-run"):
        assert offer in by_score and offer not in elsewhere
    assert "Not run here" in glossary.partition("public-prior")[2]
    assert "Not run here" not in glossary.partition("laplace")[2].partition("Li(")[0]
