"""The Benchmark page for the map mechanisms, on the data that is open."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.components.option_fields import in_page_words
from visualizer.app.components.pickers import measure_picker
from visualizer.app.core.panels import action
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages import benchmark_fields as fields
from visualizer.bench import words as findings
from visualizer.bench.origin import Origin, maps_origin
from visualizer.bench.results import Results
from visualizer.defaults import EPSILONS
from visualizer.errors import InputError
from visualizer.figures.benchmarking import mechanism_scores
from visualizer.library.benchmarking import bench_maps
from visualizer.library.privatizing import privatizer_of
from visualizer.measures.measure import ERRORS
from visualizer.mechanisms.maps import MECHANISMS
from visualizer.mechanisms.privatizing import SIMULATED
from visualizer.wording import epsilon_label, listed
from visualizer.writing import as_columns

_EPSILONS, _TRIALS = ",".join(map(epsilon_label, EPSILONS)), 5
IDEAS = {
    "laplace": "The challenge's baseline: noise on every count, with negatives raised to 0. That inflates the totals.",
    "pooled": "Noise on each region's yearly counts, spread evenly over the year. It shows no change within a year.",
    "shrinkage": "Noise on every count. Each count is then pulled toward what is usual for its region and type.",
    "capped": "Each person counts as a few records at most, which needs less noise.",
    "public-prior": "The mix of types comes from a public year, and only the totals are measured.",
    "adaptive": "Large counts are measured period by period. Small ones would drown in noise, so they go by year.",
}


def controls(state: ViewState) -> list[Component]:
    return [
        fields.EPSILONS.control(_EPSILONS),
        fields.RECORDS_A_PERSON.control(str(state.usual_max_records)),
        fields.TRIALS.control(str(_TRIALS)),
        measure_picker(),
    ]


def ranked(state: ViewState, results: Results) -> tuple[Results, list[str]]:
    """The results by the chosen measure, and what to say about the measures."""
    measure = state.measure
    if measure.key not in results.measures:
        lacking = (
            f"These results hold only the Pie Chart score, and are ranked by it. Press Run to rank by {measure.name}."
        )
        return results, [lacking]
    return results.ranked_by(measure.key), list(filter(None, [findings.measures_disagreement(results)]))


def benchmark(state: ViewState) -> tuple[int, Callable[..., Results]]:
    """How many runs the fields ask for, and the call that makes them."""
    epsilons, trials = fields.EPSILONS.several(state, _EPSILONS), fields.TRIALS.one(state, _TRIALS)
    privatizer = privatizer_of(state.dataset, fields.RECORDS_A_PERSON.one(state, state.usual_max_records))
    seed, metric = state.assessment_settings.seed, state.parameters.to_dict()
    call = partial(bench_maps, privatizer, epsilon=epsilons, trials=trials, seed=seed, **metric)
    return len(privatizer.choose(None)) * len(epsilons) * trials, call


def invitation(state: ViewState) -> tuple[str, str]:
    names, data = listed(list(privatizer_of(state.dataset).choose(None))), state.subject().data_title
    return (
        "Which mechanism suits this data?",
        f"One run can be lucky. The benchmark privatizes {data} several times with each of {names}.",
    )


def origin(state: ViewState, results: Results) -> Origin:
    return maps_origin(results, privatizer_of(state.dataset, state.assessment_settings.max_records), state.parameters)


def _is_of_open_data(state: ViewState, results: Results) -> bool:
    return origin(state, results).truth == "same"


def details(state: ViewState, results: Results) -> list[Component]:
    own = _is_of_open_data(state, results)
    runnable = privatizer_of(state.dataset).choose(None) if own else {}
    header, rows = findings.mechanism_table(results)
    cells = [
        [parts.cell_action(name, "explore-run", [name, row["epsilon"]]) if name in runnable else name, *rest]
        for row, (name, *rest) in zip(results.rows, rows, strict=True)
    ]
    note = " Click a mechanism to open one run of it in Explore." if own else ""
    error = ERRORS.get(results.measure)
    title = f"{error.title if error else 'Score'} against epsilon"
    dashed = "The dashed line is the baseline, laplace. " if "laplace" in results.regret else ""
    lines = f"{dashed}A whisker reaches to an unlucky trial (1 in 20)."
    cards = [
        parts.chart_card(title, f"Lower is better. {lines}" if error else lines, mechanism_scores(results), 372),
        parts.card(
            "Mechanisms, the best first at each epsilon",
            f"Totals are published ÷ true records. {findings.COMPETITIVE}{note}",
            parts.table("Mechanisms", header, cells, columns=lambda: as_columns(results.flat_rows())),
        ),
    ]
    return [html.Div(cards, className="columns")]


def glossary(state: ViewState) -> list[Component]:
    lacks = privatizer_of(state.dataset).lacks
    ideas = {
        name: IDEAS[name] + (f" Not run here: {in_page_words(reason)}" if (reason := lacks(name)) else "")
        for name in MECHANISMS
    }
    return [*parts.heading("The mechanisms", SIMULATED), parts.findings(ideas)]


@action
def explore_run(state: ViewState, arguments: list[Any]) -> str:
    name, epsilon = arguments
    results = state.workspace.benchmarks["maps"].result
    # A request must never name code, so only the built-in mechanisms run here.
    if name not in MECHANISMS or results is None or not _is_of_open_data(state, results):
        raise InputError("Only a built-in mechanism's run on the open data can be explored. Run the benchmark again.")
    privatizer = privatizer_of(state.dataset, results.conditions.get("max_records"))
    if reason := privatizer.lacks(name):
        raise InputError(reason)
    epsilons = [row["epsilon"] for row in results.rows if row["mechanism"] == name]
    submission = replace(
        privatizer.submission(name, epsilons, state.assessment_settings.seed), name=f"{name} (benchmark)"
    )
    state.workspace.change(lambda dataset: dataset.with_submission(submission))
    return state.address("/", submission=submission.name, epsilon=epsilon_label(epsilon))
