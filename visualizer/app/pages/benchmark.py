"""Benchmark: which algorithm suits data like mine?"""

from dataclasses import replace
from typing import Any

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import offers, parts
from visualizer.app.components.option_fields import in_page_words
from visualizer.app.core.panels import Page, action, explained, panel
from visualizer.app.core.view_state import RANK, ViewState
from visualizer.app.pages import benchmark_maps as maps
from visualizer.app.pages import benchmark_ranges as ranges
from visualizer.bench import words as findings
from visualizer.bench.generator import OWN_SHAPE
from visualizer.bench.origin import made_from, truth_caveats
from visualizer.bench.results import NOT_PRIVATE, Results
from visualizer.bench.storage import load_results
from visualizer.errors import InputError
from visualizer.measures.measure import PIE
from visualizer.workspace.jobs import LatestWork, spare_cores
from visualizer.workspace.upload_names import without_upload_folders

_KINDS = {"maps": "Maps", "ranges": "Histograms"}
_MOST_RUNS = 50_000


def _kind(state: ViewState) -> str:
    return state.choice("bench", _KINDS) or "maps"


def current_benchmark(state: ViewState) -> LatestWork[Results]:
    return state.workspace.benchmarks[_kind(state)]


@panel()
def benchmark_grid(state: ViewState) -> list[Component]:
    kind = _kind(state)
    return [
        parts.picker("bench", "Algorithms for", _KINDS, "maps", clears=["epsilons", "trials"]),
        *(maps if kind == "maps" else ranges).controls(state),
        parts.action("Run", "start-benchmark", None, "button primary"),
    ]


@panel()
def benchmark_results(state: ViewState) -> list[Component]:
    kind, benchmark = _kind(state), current_benchmark(state)
    view = maps if kind == "maps" else ranges
    job = benchmark.job
    if job and not job.future.done():
        progress = html.Div([html.H1("The benchmark is running"), parts.working(job.what or "Starting", job.share)])
        return [html.Div([progress, parts.action("Cancel", "cancel-benchmark", None)], className="card spread")]
    error, results = job.future.exception() if job else None, benchmark.result
    problems = [parts.problem(explained(error))] if isinstance(error, Exception) else []
    caution = html.P(" ".join(results.caveats) if results else NOT_PRIVATE, className="caution spaced")
    if results is None:
        question, invitation = view.invitation(state)
        start = parts.action("Run the benchmark", "start-benchmark", None, "button primary")
        answer = html.Div([parts.answer(question, invitation), start], className="spread")
        return [html.Div([answer, caution, *problems], className="card")]
    results, about_measures = maps.ranked(state, results) if kind == "maps" else (results, [])
    save = parts.download_button("Save results", "benchmark.json")
    source = offers.current().made_from = without_upload_folders(made_from(results))
    note = f"{findings.headline_note(results)} {source}"
    answer = html.Div([parts.answer(findings.headline(results), note), save], className="spread")
    warning = view.origin(state, results).warning
    warnings = [warning] if warning else []
    if kind == "maps" and results.measure == PIE.key and not warning:
        warnings = state.cached(truth_caveats, state.truth, state.parameters)
    alerts = [html.P(html.B(text), className="caution spaced", role="status") for text in warnings]
    alerts += [html.P(text, className="caution spaced disagreement") for text in about_measures]
    problems += [parts.problem(in_page_words(line)) for line in findings.failure_lines(results)]
    notices = [html.P(in_page_words(notice), className="footnote spaced") for notice in results.notices]
    details = view.details(state, results) if results.measured else []
    return [
        html.Div(
            [html.Div([answer, *alerts, caution, *problems, *notices], className="card"), *details], className="rows"
        )
    ]


@panel(late=True)
def benchmark_preview(state: ViewState) -> list[Component]:
    return ranges.preview(state) if _kind(state) == "ranges" else maps.glossary(state)


@action
def start_benchmark(state: ViewState, _: Any) -> None:
    runs, benchmark = (maps if _kind(state) == "maps" else ranges).benchmark(state)
    if state.ignored:
        key, value = next(iter(state.ignored.items()))
        raise InputError(f"This page's address has {value} for {key}, which cannot be used. Remove it, and run again.")
    if runs > _MOST_RUNS:
        raise InputError(
            f"{runs:,} runs are past this page's limit of {_MOST_RUNS:,}. Ask for fewer, or use slicewise bench."
        )
    title = state.subject().data_title

    def run() -> Results:
        # Results are kept and saved, so they carry the data's name with its view, and no folder of uploads.
        results: Results = benchmark(workers=spare_cores())
        of_the_data = results.kind == "maps" or any(name.startswith(OWN_SHAPE) for name in results.fingerprints)
        return replace(
            results, truth_name=title if of_the_data else None, notices=[*map(without_upload_folders, results.notices)]
        )

    current_benchmark(state).start(run)


@action
def cancel_benchmark(state: ViewState, _: Any) -> None:
    current_benchmark(state).cancel()


@action
def open_results(state: ViewState, arguments: dict[str, Any]) -> str:
    results = state.workspace.receive(str(arguments.get("batch")), lambda files: load_results(files[0]))
    state.workspace.benchmarks[results.kind].show(results)
    return state.address(
        "/benchmark", bench=results.kind, **({} if results.measure == PIE.key else {RANK: results.measure})
    )


def layout(state: ViewState) -> list[Component]:
    zone = parts.drop_zone(
        "results", "Open saved results", "open-results", "A file from this page, or from slicewise bench -o"
    )
    return [
        benchmark_grid.place("toolbar"),
        benchmark_results.place(),
        benchmark_preview.place("card"),
        zone,
    ]


PAGE = Page("/benchmark", "Benchmark", layout, needs_submission=False, minor=True, follows_view=True)
