"""What the Benchmark page says around the results for maps."""

from contextlib import closing

import pytest

import visualizer as sw
from tests.app.test_odd_data import drawn
from tests.app.test_page_sentences import DATA
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages import benchmark, benchmark_maps, benchmark_ranges
from visualizer.errors import InputError
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.reading.options import DataOptions
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.loading import open_dataset


def test_the_results_follow_the_measure_and_the_open_data(write):
    def opened(name):
        truth = write(f"{name}.csv", DATA[name]["truth"])
        return closing(BrowserWorkspaces(open_dataset(truth, [], DataOptions(), Parameters())))

    def text(workspaces, **query):
        workspaces.shared.benchmarks[results.kind].show(results)
        return str(drawn(benchmark.benchmark_results, workspaces.shared, query))

    with opened("blank") as own, opened("exact") as other:
        invitation = str(drawn(benchmark.benchmark_results, own.shared, {}))
        state = ViewState(own.shared, {"trials": "2", "epsilons": "1"})
        results = benchmark_maps.benchmark(state)[1](workers=1)
        by_score, by_error, elsewhere = text(own), text(own, rank="mae"), text(other)
        others = sw.bench_maps("blank.csv", mechanisms=["shrinkage"], epsilon=[1], trials=2, workers=1)
        assert "dashed" in by_score and "dashed" not in str(benchmark_maps.details(state, others))
        glossary = str(benchmark_maps.glossary(state))
    assert "Which mechanism suits this data?" in invitation and "problem" not in invitation
    assert "Score against epsilon" in by_score and "Score against epsilon" not in by_error
    assert "Lower is better" in by_error and "Lower is better" not in by_score
    assert "role='status'" in by_score and "role='status'" not in by_error
    for offer in ("Click a mechanism", "explore-run"):
        assert offer in by_score and offer not in elsewhere
    assert "Not run here" in glossary.partition("public-prior")[2]
    assert "Not run here" not in glossary.partition("laplace")[2].partition("Li(")[0]


@pytest.mark.parametrize(
    ("query", "refusal"),
    [({"trials": "many"}, "“Trials” takes a whole number"), ({"trials": "1000", "bench": "ranges"}, "past this page")],
)
def test_a_run_is_refused_with_its_reason(write, query, refusal):
    dataset = open_dataset(write("t.csv", DATA["exact"]["truth"]), [], DataOptions(), Parameters())
    with closing(BrowserWorkspaces(dataset)) as workspaces:
        with pytest.raises(InputError, match=refusal):
            benchmark.start_benchmark(ViewState(workspaces.shared, query), None)
        assert not any(work.job for work in workspaces.shared.benchmarks.values())


def test_only_a_built_in_run_on_the_open_data_can_be_explored(write):
    dataset = open_dataset(write("t.csv", DATA["exact"]["truth"]), [], DataOptions(), Parameters())
    with closing(BrowserWorkspaces(dataset)) as workspaces:
        state = ViewState(workspaces.shared, {"trials": "2", "epsilons": "1,2"})
        workspaces.shared.benchmarks["maps"].show(benchmark_maps.benchmark(state)[1](workers=1))
        for name, refusal in [("os:system", "Only a built-in"), ("public-prior", "public")]:
            with pytest.raises(InputError, match=refusal):
                benchmark_maps.explore_run(state, [name, 1])
        assert "epsilon=2" in benchmark_maps.explore_run(state, ["laplace", 2])
        (made,) = workspaces.shared.dataset.submissions
    assert (made.name, [run.label for run in made.runs]) == ("laplace (benchmark)", ["1", "2"])


@pytest.mark.parametrize("algorithm", ["auto", "identity"])
def test_only_auto_explains_its_choice(write, algorithm):
    dataset = open_dataset(write("t.csv", DATA["many"]["truth"]), [], DataOptions(), Parameters())
    with closing(BrowserWorkspaces(dataset)) as workspaces:
        said = str(drawn(benchmark.benchmark_preview, workspaces.shared, {"bench": "ranges", "algorithm": algorithm}))
    assert (" chose " in said) == (algorithm == "auto")


@pytest.mark.parametrize("total", ["public", None])
def test_the_total_is_public_only_when_that_is_chosen(write, total):
    dataset = open_dataset(write("t.csv", DATA["exact"]["truth"]), [], DataOptions(), Parameters())
    with closing(BrowserWorkspaces(dataset)) as workspaces:
        _, call = benchmark_ranges.benchmark(ViewState(workspaces.shared, {"total": total} if total else {}))
    assert call.func is sw.bench_ranges and call.keywords["public_total"] == bool(total)


@pytest.mark.parametrize(("measure", "warned"), [("pie", True), ("mae", False)])
def test_the_command_warns_of_blank_pies_only_when_pies_judge(write, cli, measure, warned):
    flags = f"--mechanisms laplace --epsilon 1 --trials 2 --workers 1 --measure {measure}"
    result = cli("bench", "maps", write("t.csv", DATA["blank"]["truth"]), *flags.split())
    assert result.code == 0 and ("--frequency-threshold" in result.err) == warned
    assert "Choose one with --measure" not in result.out
