"""Benchmark: which algorithm suits data like mine?"""

from pathlib import Path
from typing import Any

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.core.panels import CHANGES, Page, explained, panel
from visualizer.app.core.view_state import Scene
from visualizer.app.pages import benchmark_maps as maps
from visualizer.app.pages import benchmark_ranges as ranges
from visualizer.bench import findings
from visualizer.bench.results import NOT_PRIVATE, Results
from visualizer.bench.storage import load_results
from visualizer.errors import InputError
from visualizer.wording import capital

_KINDS = {"maps": "Maps", "ranges": "Histograms"}
_MOST_RUNS = 50_000


def _kind(scene: Scene) -> str:
    return scene.choice("bench", _KINDS) or "maps"


@panel("bench", "domain")
def benchmark_grid(scene: Scene) -> list[Component]:
    kind = _kind(scene)
    return [
        parts.picker("bench", "Algorithms for", _KINDS, "maps", clears=["epsilons", "trials"]),
        *(maps if kind == "maps" else ranges).controls(scene),
        parts.action("Run", "start-benchmark", None, "button primary"),
    ]


def _conditions(results: Results) -> str:
    shown = ("trials", "workload", "norm", "max_records", "seed")
    stated = "; ".join(f"{key.replace('_', ' ')}: {value}" for key, value in results.conditions.items() if key in shown)
    return f"Competitive means that a t-test cannot tell it from the best. {capital(stated)}."


@panel(CHANGES, "bench", "measure")
def benchmark_results(scene: Scene) -> list[Component]:
    kind, benchmarks = _kind(scene), scene.workspace.benchmarks
    job = benchmarks.latest.get(kind)
    if job and not job.future.done():
        cancel = parts.action("Cancel", "cancel-benchmark", None)
        return [
            html.Div(
                [
                    html.Div([html.H1("The benchmark is running"), parts.working(job.what or "Starting", job.share)]),
                    cancel,
                ],
                className="card spread",
            )
        ]
    error, results = job.future.exception() if job else None, benchmarks.results(kind)
    problems = [parts.problem(explained(error))] if isinstance(error, Exception) else []
    caution = html.P(" ".join(results.caveats) if results else NOT_PRIVATE, className="caution spaced")
    if results is None:
        question, invitation = (maps if kind == "maps" else ranges).invitation(scene)
        start = parts.action("Run the benchmark", "start-benchmark", None, "button primary")
        answer = html.Div(
            [html.Div([html.H1(question), html.P(invitation)], className="answer"), start], className="spread"
        )
        return [html.Div([answer, caution, *problems], className="card")]
    save = html.A("Save results", href="/download/benchmark.json", className="button", **parts.data(download=""))
    answer = html.Div(
        [html.Div([html.H1(findings.headline(results)), html.P(_conditions(results))], className="answer"), save],
        className="spread",
    )
    problems += [parts.problem(line) for line in findings.failure_lines(results)]
    notices = [html.P(notice, className="footnote spaced") for notice in results.notices]
    details = (maps if kind == "maps" else ranges).details(scene, results) if results.measured else []
    return [html.Div([html.Div([answer, caution, *problems, *notices], className="card"), *details], className="rows")]


@panel("bench", "domain", "workload", "total", "seed", *ranges.PREVIEW_KEYS, late=True)
def benchmark_preview(scene: Scene) -> list[Component]:
    return ranges.preview(scene) if _kind(scene) == "ranges" else maps.glossary(scene)


def start(scene: Scene, _: Any) -> None:
    plan = (maps if _kind(scene) == "maps" else ranges).plan(scene)
    if scene.ignored:
        key, value = next(iter(scene.ignored.items()))
        raise InputError(f"{value} cannot be used for {key}. Correct it, and run again.")
    if (runs := len(plan.tasks) * plan.conditions["trials"]) > _MOST_RUNS:
        raise InputError(
            f"{runs:,} runs are past this page's limit of {_MOST_RUNS:,}. Ask for fewer, or use slicewise bench."
        )
    scene.workspace.benchmarks.start(plan)


def cancel(scene: Scene, _: Any) -> None:
    scene.workspace.benchmarks.cancel(_kind(scene))


def open_results(scene: Scene, arguments: dict[str, Any]) -> str:
    opened: list[Results] = []

    def read(files: list[Path]) -> None:
        opened.append(load_results(files[0]))

    scene.workspace.receive(str(arguments.get("batch")), read)
    scene.workspace.benchmarks.show(opened[0])
    return f"/benchmark?bench={opened[0].kind}"


def layout(scene: Scene) -> list[Component]:
    zone = parts.drop_zone(
        "results", "Open saved results", "open-results", "A file from this page, or from slicewise bench -o"
    )
    return [
        benchmark_grid.place(scene, "toolbar"),
        benchmark_results.place(scene),
        benchmark_preview.place(scene, "card"),
        zone,
    ]


PAGE = Page(
    "/benchmark",
    "Benchmark",
    layout,
    [benchmark_grid, benchmark_results, benchmark_preview],
    {
        "start-benchmark": start,
        "cancel-benchmark": cancel,
        "open-results": open_results,
        "explore-run": maps.explore_run,
    },
    needs_submission=False,
)
