"""Compare: which submission is better, and where?"""

from itertools import combinations

from dash import html
from dash.development.base_component import Component

from visualizer.analysis.comparison import Comparison, Pair, compare_runs, on_same_types
from visualizer.analysis.tables import ranking_table
from visualizer.app.components import parts, pickers, widgets
from visualizer.app.core.panels import Page, panel
from visualizer.app.core.view_state import PARAMETER_KEYS, Scene, run_key
from visualizer.figures import comparing
from visualizer.figures.segment_view import SegmentViews
from visualizer.figures.theme import Spec
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.wording import counted, signed
from visualizer.workspace.dataset import previous_name

_RANKING_KEYS = (*PARAMETER_KEYS, "seed")
_PAIR_KEYS = (*_RANKING_KEYS, "a", "b")
_WARNINGS_SHOWN = 3


def _comparison(scene: Scene) -> Comparison:
    return scene.awaited(compare_runs, scene.truth, scene.all_runs, scene.terms.seed)


def _usual_pair(scene: Scene) -> tuple[ScoredRun, ScoredRun]:
    """A file and its previous version; else two at one epsilon, as a fair match; else the first two."""
    resaved = scene.dataset.resaved or ""

    def fitness(pair: tuple[ScoredRun, ScoredRun]) -> tuple[bool, bool, bool, float]:
        one, other = pair
        versions = (one.name, other.name) == (resaved, previous_name(resaved))
        return versions, one.epsilon == other.epsilon, one.name != other.name, (one.epsilon or 0) + (other.epsilon or 0)

    return max(combinations(scene.all_runs, 2), key=fitness)


def _chosen(scene: Scene) -> tuple[ScoredRun, ScoredRun]:
    runs = {run_key(run): run for run in scene.all_runs}
    first, second = _usual_pair(scene)
    return runs.get(scene.choice("a", runs) or "", first), runs.get(scene.choice("b", runs) or "", second)


def _pair(scene: Scene) -> Pair:
    comparison = _comparison(scene)
    ranks = {run_key(run): rank for rank, run in enumerate(comparison.runs)}
    return comparison.pair(*(ranks[run_key(run)] for run in _chosen(scene)))


@panel()
def compare_pickers(scene: Scene) -> list[Component]:
    options = [(run_key(run), run.title) for run in scene.all_runs]
    sides = [
        parts.widget("select", "control", key=key, label=key.upper(), options=options, value=run_key(run))
        for key, run in zip("ab", _usual_pair(scene), strict=True)
    ]
    return [*sides, *pickers.period_picker(scene), *pickers.region_search(scene)]


@panel(*_PAIR_KEYS)
def pair_headline(scene: Scene) -> list[Component]:
    pair, warnings = _pair(scene), _comparison(scene).warnings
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


@panel(*_PAIR_KEYS, "period", widget="map")
def difference_map(scene: Scene) -> Spec:
    truth = scene.truth
    when = f"{truth.periods.names[scene.period]}. " if scene.period is not None else ""
    figure = comparing.difference_map_spec(
        Pair(*_chosen(scene), None), scene.dataset.atlas, scene.period, widgets.shapes_url(scene)
    )
    return widgets.map_widget(
        scene, "Where each scores more", f"{when}Click a {truth.regions.noun} to see its pies.", figure
    )


def _three_pies(first: ScoredRun, second: ScoredRun) -> SegmentViews:
    return SegmentViews(*on_same_types(first, second))


@panel(*_PAIR_KEYS, "region", "period", widget="segment")
def three_pies(scene: Scene) -> Spec:
    return widgets.segment_widget(scene, scene.cached(_three_pies, *_chosen(scene)))


@panel(*_RANKING_KEYS)
def ranking(scene: Scene) -> list[Component]:
    comparison = _comparison(scene)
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


@panel(*_RANKING_KEYS, late=True)
def ranking_chart(scene: Scene) -> list[Component]:
    comparison = _comparison(scene)
    note = "Two runs' own intervals may overlap while the paired interval in the table tells them apart."
    return [
        *parts.heading("Mean scores", note),
        parts.chart(
            comparing.ranking(comparison), "Mean scores with intervals", 70 + 24 * max(len(comparison.runs), 6)
        ),
    ]


@panel(*_PAIR_KEYS, late=True)
def gap_components(scene: Scene) -> list[Component]:
    figure = comparing.gap_by_component(Pair(*_chosen(scene), None))
    return [
        *parts.heading("What makes the gap", "The three parts add up to the gap in mean score."),
        parts.chart(figure, "The gap by component", 214),
    ]


def layout(scene: Scene) -> list[Component]:
    if len(scene.all_runs) < 2:
        return [
            html.H1("There is one run, and nothing to compare it with"),
            parts.link("Add a submission on the Data page", "/data"),
        ]
    return [
        compare_pickers.place(scene, "toolbar"),
        pair_headline.place(scene, "card headline"),
        html.Div(
            [difference_map.place(scene, "card map"), three_pies.place(scene, "segment")], className="deep-dive paired"
        ),
        ranking.place(scene, "card"),
        html.Div([ranking_chart.place(scene, "card"), gap_components.place(scene, "card")], className="columns"),
    ]


PAGE = Page(
    "/compare",
    "Compare",
    layout,
    [compare_pickers, pair_headline, difference_map, three_pies, ranking, ranking_chart, gap_components],
)
