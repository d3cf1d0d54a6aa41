"""The Benchmark page for histograms: the grid's results, and one run to try ranges on."""

import re
from collections.abc import Callable
from dataclasses import asdict
from functools import partial

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages import benchmark_fields as fields
from visualizer.bench import words as findings
from visualizer.bench.generator import SHAPES, domain_text, generated_shape, parse_domain, shapes_of_truth, to_domain
from visualizer.bench.origin import Origin, ranges_origin
from visualizer.bench.range_benchmark import RangeConditions, auto_decision, fitting_algorithms, one_run, usual_workload
from visualizer.bench.results import Results
from visualizer.bench.study import study_findings
from visualizer.bench.words import HOW_AUTO_CHOOSES, choice_sentence, choices_table, regret_columns
from visualizer.figures import benchmarking
from visualizer.library.benchmarking import bench_ranges
from visualizer.mechanisms.workloads import Domain
from visualizer.model.arrays import Array
from visualizer.model.counts import GroundTruth
from visualizer.wording import amount, counted, percent, quoted
from visualizer.writing import as_columns

_DOMAINS = ("256", "1024", "4096", "32x32", "64x64")
_WORKLOADS = {"prefix": "Prefixes", "random-range:2000": "Random ranges", "identity": "Single cells"}
_TOTALS = {"paid": "Paid", "public": "Free"}
_EPSILONS, _SCALES, _TRIALS = "0.1,1", "1,000; 100,000", 10
_PREVIEW_EPSILONS = ("0.01", "0.1", "1")
_PREVIEW_SCALES = {str(10**power): f"{10**power:,}" for power in range(3, 8)}


def _domain(state: ViewState) -> Domain:
    return parse_domain(state.choice("domain", _DOMAINS) or _DOMAINS[0])


def _shapes(truth: GroundTruth, dimensions: int) -> dict[str, Array]:
    return dict(list(shapes_of_truth(truth, dimensions).items())[:1]) | {
        name: generated_shape(name, dimensions) for name in SHAPES
    }


def _conditions(state: ViewState, trials: int = _TRIALS) -> RangeConditions:
    return RangeConditions(
        state.choice("workload", _WORKLOADS) or usual_workload(len(_domain(state))),
        public_total=state.choice("total", _TOTALS) == "public",
        trials=trials,
        seed=state.assessment_settings.seed,
    )


def controls(state: ViewState) -> list[Component]:
    return [
        parts.picker(
            "domain",
            "Cells",
            {name: name.replace("x", " × ") for name in _DOMAINS},
            _DOMAINS[0],
            clears=["range", "algorithm", "shape"],
        ),
        parts.picker("workload", "Queries", _WORKLOADS, usual_workload(len(_domain(state)))),
        fields.EPSILONS.control(_EPSILONS),
        fields.RECORDS.control(_SCALES),
        fields.TRIALS.control(str(_TRIALS)),
        parts.picker(
            "total", "Total", _TOTALS, "paid", about="Whether algorithms pay for the true total out of epsilon."
        ),
    ]


def benchmark(state: ViewState) -> tuple[int, Callable[..., Results]]:
    """How many runs the fields ask for, and the call that makes them."""
    domain = _domain(state)
    shapes = dict(list(state.cached(_shapes, state.truth, len(domain)).items())[:4])
    epsilons, scales = fields.EPSILONS.several(state, _EPSILONS), fields.RECORDS.several(state, _SCALES)
    conditions = _conditions(state, fields.TRIALS.one(state, _TRIALS))
    call = partial(
        bench_ranges, shapes, epsilon=epsilons, scale=scales, domain=domain_text(domain), **asdict(conditions)
    )
    return len(shapes) * len(fitting_algorithms(len(domain))) * len(epsilons) * len(scales) * conditions.trials, call


def origin(state: ViewState, results: Results) -> Origin:
    return ranges_origin(results, state.truth)


def invitation(state: ViewState) -> tuple[str, str]:
    return (
        "Which algorithm answers range queries best?",
        "A range query counts the records in neighbouring cells of a histogram. The benchmark tries each algorithm on "
        f"histograms shaped like {state.subject().data_title}, and on simulated ones.",
    )


def _auto_card(results: Results) -> list[Component]:
    header, rows = choices_table(results)
    title = "What auto chose, and why"
    return [parts.card(title, HOW_AUTO_CHOOSES, parts.table(title, header, rows, 4))] if rows else []


def details(state: ViewState, results: Results) -> list[Component]:
    measure = state.choice("measure", benchmarking.MEASURES) or "mean_error"
    pooled = "Lower is better, and the baselines are dashed. Each point averages the other settings (geometric mean)."
    claims = {finding.title: finding.evidence for finding in study_findings(results)}
    summary = [
        parts.card(
            "Regret",
            f"Regret is an algorithm's error ÷ the best one's, averaged over the settings. {findings.COMPETITIVE}",
            parts.table("Regret", *findings.regret_table(results), columns=lambda: regret_columns(results)),
        ),
        parts.card(
            "Do the study's findings hold here?",
            "From DPBench, by Hay, Machanavajjhala, Miklau, Chen and Zhang.",
            parts.findings(claims),
        ),
    ]
    by_shape = "Dots far apart mean that the error depends on the data."
    bias = "Bias is error that more runs would not average away. With few trials, about 10% can show by chance."
    charts = [
        parts.chart_card("Error against epsilon", pooled, benchmarking.error_curves(results, "epsilon", measure), 420),
        parts.chart_card("Error against records", pooled, benchmarking.error_curves(results, "scale", measure), 420),
        parts.chart_card("Error by shape", by_shape, benchmarking.error_by_shape(results, measure), 360),
        parts.chart_card("Bias against variance", bias, benchmarking.bias_and_variance(results), 360),
    ]
    note = (
        "The baselines are identity and uniform. Where nothing beats them, these trials show no sure gain from a "
        "cleverer algorithm. More trials can show a smaller gain."
    )
    return [
        html.Div(summary, className="columns"),
        *_auto_card(results),
        parts.picker("measure", "Charts show", benchmarking.MEASURES, "mean_error"),
        html.Div(charts, className="columns"),
        parts.card(
            "Competitive algorithms",
            note,
            parts.table(
                "Competitive algorithms",
                *findings.settings_table(results),
                2,
                columns=lambda: as_columns(results.flat_rows()),
            ),
        ),
    ]


def _box(state: ViewState, domain: Domain) -> list[tuple[int, int]]:
    """The first and last cell of the range on each axis."""
    if text := state.query.get("range"):
        box = [(int(low), int(high)) for low, high in re.findall(r"(\d{1,9}) *- *(\d{1,9})", text)]
        if len(box) == len(domain) and all(low <= high < side for (low, high), side in zip(box, domain, strict=True)):
            return box
        state.ignored["range"] = quoted(text)
    return [(side // 4, side // 2 - 1) for side in domain]


def preview(state: ViewState) -> list[Component]:
    domain = _domain(state)
    shapes, algorithms = state.cached(_shapes, state.truth, len(domain)), fitting_algorithms(len(domain))
    choices = {
        "shape": ("Shape", {name: name for name in shapes}, "spikes"),
        "algorithm": ("Algorithm", {name: name for name in algorithms}, "dawa"),
        "noise": ("Epsilon (ε)", {value: value for value in _PREVIEW_EPSILONS}, "0.1"),
        "scale": ("Records", _PREVIEW_SCALES, "10000"),
    }
    shape, algorithm, epsilon, scale = (
        state.choice(key, options) or usual for key, (_, options, usual) in choices.items()
    )
    setting = {
        "dataset": shape,
        "domain": domain_text(domain),
        "scale": int(scale),
        "epsilon": float(epsilon),
        "algorithm": algorithm,
    }
    shares, conditions = to_domain(shape, shapes[shape], domain), _conditions(state)
    true, noisy = one_run(setting, shares, None, conditions, 0)
    box = _box(state, domain)
    right, given = (float(counts[tuple(slice(low, high + 1) for low, high in box)].sum()) for counts in (true, noisy))
    error = f", {percent(abs(given - right) / right)} off" if right else ""
    sentence = f"The range holds {counted(right, 'record')}. {algorithm} answers {amount(round(given))}{error}."
    if algorithm == "auto":
        sentence += f" {choice_sentence(auto_decision(setting, shares, conditions, 0))}"
    if "range" in state.ignored:
        sentence += f" The range {state.ignored['range']} does not fit, so the default is shown."
    pickers = [parts.picker(key, *choice) for key, choice in choices.items()]
    pickers.append(parts.text_field("range", "Range", ",".join(f"{low}-{high}" for low, high in box)))
    charts = []
    for title, counts in (("Input", true), ("Noisy output", noisy)):
        figure = benchmarking.histogram(counts, highest=true.max(), box=box)
        charts.append(html.Div([html.H3(title), parts.chart(figure, title, 240 if len(domain) == 1 else 380)]))
    return [
        *parts.heading(
            "Try one run", "Records are drawn at random from the shape. Drag across either chart to ask for a range."
        ),
        html.Div(html.Div(pickers, className="panel-body"), className="toolbar"),
        html.P(sentence, className="sentence", role="status"),
        html.Div(charts, className="columns"),
    ]
