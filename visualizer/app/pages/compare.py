"""Compare: which submission is better, and where?"""

from itertools import combinations

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts, pickers, widgets
from visualizer.app.components.widget_data import MapData
from visualizer.app.core.panels import Page, panel
from visualizer.app.core.view_state import ViewState, run_key
from visualizer.figures import comparing, maps
from visualizer.figures.segment_data import SegmentData
from visualizer.figures.segment_view import SegmentViews
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.results.comparison import Comparison, Pair, compare_runs, on_same_types
from visualizer.results.tables import ranking_table
from visualizer.wording import counted, signed
from visualizer.workspace.dataset import previous_name

_WARNINGS_SHOWN = 3


def _comparison(state: ViewState) -> Comparison:
    return state.awaited(compare_runs, state.truth, state.all_runs, state.assessment_settings.seed)


def _usual_pair(state: ViewState) -> tuple[ScoredRun, ScoredRun]:
    """A file and its previous version; else two at one epsilon, as a fair match; else the first two."""
    resaved = state.dataset.resaved or ""

    def fitness(pair: tuple[ScoredRun, ScoredRun]) -> tuple[bool, bool, bool, float]:
        one, other = pair
        versions = (one.name, other.name) == (resaved, previous_name(resaved))
        return versions, one.epsilon == other.epsilon, one.name != other.name, (one.epsilon or 0) + (other.epsilon or 0)

    return max(combinations(state.all_runs, 2), key=fitness)


def _chosen(state: ViewState) -> tuple[ScoredRun, ScoredRun]:
    runs = {run_key(run): run for run in state.all_runs}
    first, second = _usual_pair(state)
    return runs.get(state.choice("a", runs) or "", first), runs.get(state.choice("b", runs) or "", second)


def _pair(state: ViewState) -> Pair:
    comparison = _comparison(state)
    ranks = {run_key(run): rank for rank, run in enumerate(comparison.runs)}
    return comparison.pair(*(ranks[run_key(run)] for run in _chosen(state)))


@panel()
def compare_pickers(state: ViewState) -> list[Component]:
    options = [(run_key(run), run.title) for run in state.all_runs]
    sides = [
        parts.select(key, key.upper(), options, run_key(run)) for key, run in zip("ab", _usual_pair(state), strict=True)
    ]
    return [*sides, *pickers.period_picker(state), *pickers.region_search(state)]


@panel()
def pair_headline(state: ViewState) -> list[Component]:
    pair, warnings = _pair(state), _comparison(state).warnings
    interval = "95% interval {} to {}".format(*map(signed, pair.interval)) if pair.interval else "no interval"
    stats = [
        parts.stat(f"{pair.first.mean:.3f}", "mean of A"),
        parts.stat(f"{pair.second.mean:.3f}", "mean of B"),
        parts.stat(signed(pair.gap), interval),
    ]
    messages = [warning.message for warning in warnings[:_WARNINGS_SHOWN]]
    if (more := len(warnings) - _WARNINGS_SHOWN) > 0:
        messages.append(f"The same holds for {counted(more, 'other pair')}: slicewise compare lists them all.")
    return [
        html.Div([html.H1(pair.headline), html.P(pair.explanation)], className="answer"),
        html.Div(stats, className="stats"),
        *([html.Div([html.P(message) for message in messages], className="caution shared_noise")] if messages else []),
    ]


@panel(widget="map")
def difference_map(state: ViewState) -> MapData:
    truth = state.truth
    when = f"{truth.periods.names[state.period]}. " if state.period is not None else ""
    figure = maps.difference_map_spec(
        Pair(*_chosen(state), None), state.dataset.atlas, state.period, widgets.shapes_url(state)
    )
    return widgets.map_widget(
        state, "Where each scores more", f"{when}Click a {truth.regions.noun} to see its pies.", figure
    )


def _three_pies(first: ScoredRun, second: ScoredRun) -> SegmentViews:
    return SegmentViews(*on_same_types(first, second))


@panel(widget="segment")
def three_pies(state: ViewState) -> SegmentData:
    return widgets.segment_widget(state, state.cached(_three_pies, *_chosen(state)))


@panel()
def ranking(state: ViewState) -> list[Component]:
    comparison = _comparison(state)
    note = f"Click a run to set it against the best. {comparison.caveat}"
    header, rows = ranking_table(comparison)
    best = run_key(comparison.runs[0])
    cells = [
        [parts.cell_button(title, {"a": best, "b": run_key(run)}) if rank else title, *rest]
        for rank, (run, (title, *rest)) in enumerate(zip(comparison.runs, rows, strict=True))
    ]
    return [
        *parts.heading(f"{comparison.runs[0].title} ranks first of {len(rows)}", note),
        parts.table("Ranking", header, cells),
    ]


@panel(late=True)
def ranking_chart(state: ViewState) -> list[Component]:
    comparison = _comparison(state)
    note = "Two runs' own intervals may overlap while the paired interval in the table tells them apart."
    return [
        *parts.heading("Mean scores", note),
        parts.chart(
            comparing.ranking(comparison), "Mean scores with intervals", 70 + 24 * max(len(comparison.runs), 6)
        ),
    ]


@panel(late=True)
def gap_components(state: ViewState) -> list[Component]:
    figure = comparing.gap_by_component(Pair(*_chosen(state), None))
    return [
        *parts.heading("What makes the gap", "The three parts add up to the gap in mean score."),
        parts.chart(figure, "The gap by component", 214),
    ]


def layout(state: ViewState) -> list[Component]:
    if len(state.all_runs) < 2:
        return [
            html.H1("There is one run, and nothing to compare it with"),
            parts.link("Add a submission on the Data page", "/data"),
        ]
    return [
        compare_pickers.place("toolbar"),
        pair_headline.place("card headline"),
        html.Div([difference_map.place("card map"), three_pies.place("segment")], className="deep-dive paired"),
        ranking.place("card"),
        html.Div([ranking_chart.place("card"), gap_components.place("card")], className="columns"),
    ]


PAGE = Page("/compare", "Compare", layout)
