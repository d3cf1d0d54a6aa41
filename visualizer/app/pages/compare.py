"""Compare: which submission is better, and where?"""

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import offers, parts, pickers, widgets
from visualizer.app.components.pickers import measure_picker
from visualizer.app.components.widget_data import MapData
from visualizer.app.core.covers import all_periods, chosen_period
from visualizer.app.core.panels import Page, panel
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages.compare_board import leaderboard_cards
from visualizer.app.pages.compare_versions import sizes_card, versions_card
from visualizer.comparison import words
from visualizer.comparison.pair import Pair, on_same_types
from visualizer.comparison.ranking import RankingMeasure, best_first, ranking_measure_for
from visualizer.comparison.result import Comparison, ComparisonWarning
from visualizer.comparison.run_names import run_name
from visualizer.comparison.tables import ranking_columns, ranking_table
from visualizer.figures import comparing, score_maps
from visualizer.figures.segment_data import SegmentData
from visualizer.figures.segment_view import SegmentViews
from visualizer.findings.blank_pie_words import blank_truth_advice, blank_truth_headline
from visualizer.findings.blank_pies import blank_truth
from visualizer.measures.measure import PIE
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.wording import counted, signed
from visualizer.workspace.watching import previous_name

_WARNINGS_SHOWN = 3


def _ranked_by(state: ViewState) -> RankingMeasure:
    return ranking_measure_for(state.all_runs, state.measure.key)


def _comparison(state: ViewState) -> Comparison:
    return state.library().compare(measure=state.measure.key)


def _usual_pair(state: ViewState) -> tuple[ScoredRun, ScoredRun]:
    """The best run against the next. Once a watched file is saved again, that file against its previous version."""
    resaved = state.dataset.resaved or ""
    runs = {(run.name, run.epsilon): run for run in state.all_runs}
    for run in reversed(state.all_runs):
        if run.name == resaved and (before := runs.get((previous_name(resaved), run.epsilon))):
            return run, before
    best, following, *_ = best_first(state.all_runs, _ranked_by(state))
    return best, following


def _chosen(state: ViewState) -> tuple[ScoredRun, ScoredRun]:
    runs = {run_name(run): run for run in state.all_runs}
    first, second = _usual_pair(state)
    first, second = runs.get(state.choice("a", runs) or "", first), runs.get(state.choice("b", runs) or "", second)
    offers.current().runs = {"A": first, "B": second}
    return first, second


def _pair(state: ViewState) -> Pair:
    comparison = _comparison(state)
    ranks = {run_name(run): rank for rank, run in enumerate(comparison.runs)}
    return comparison.pair(*(ranks[run_name(run)] for run in _chosen(state)))


@panel()
def compare_pickers(state: ViewState) -> list[Component]:
    options = [(run_name(run), run.title) for run in best_first(state.all_runs, _ranked_by(state))]
    sides = [
        parts.select(key, key.upper(), options, run_name(run))
        for key, run in zip("ab", _usual_pair(state), strict=True)
    ]
    return [measure_picker(), *sides, *pickers.period_picker(state), *pickers.region_search(state)]


def _cautions(warnings: list[ComparisonWarning]) -> list[Component]:
    shown: list[Component] = [
        html.P([html.B(f"{warning.title}. "), warning.message], className=f"caution {warning.code}")
        for warning in warnings[:_WARNINGS_SHOWN]
    ]
    if (more := len(warnings) - _WARNINGS_SHOWN) > 0:
        note = f"{counted(more, 'more warning')}. The command slicewise compare lists them all."
        shown.append(html.P(note, className="caution"))
    return shown


@panel()
def pair_headline(state: ViewState) -> list[Component]:
    pair, comparison = _pair(state), _comparison(state)
    measure = pair.ranked_by.measure
    headline, explanation = pair.headline, pair.explanation
    if measure is not PIE:
        explanation = f"{explanation} {measure.title}: {measure.meaning}"
    elif blank := state.cached(blank_truth, pair.first):
        headline, explanation = blank_truth_headline(blank), f"{blank_truth_advice(blank)} As scored now, {headline}."
    interval = f"{words.INTERVAL} {' to '.join(map(signed, pair.interval))}" if pair.interval else "no interval"
    what, gap = ("mean", "A − B") if measure is PIE else ("error", "A's lead")
    stats = [
        parts.stat(measure.text(pair.ranked_by.value(pair.first)), f"{what} of A"),
        parts.stat(measure.text(pair.ranked_by.value(pair.second)), f"{what} of B"),
        parts.stat(signed(pair.gap), f"{gap}, {interval}"),
    ]
    sides = list(dict.fromkeys((pair.first, pair.second)))
    caveats = words.blank_run_caveats(sides) if measure is PIE else comparison.alerts
    if measure is PIE and pair.disagreement:
        caveats = [*caveats, pair.disagreement]
    when = state.subject(all_periods(state)).when
    return [
        parts.answer(headline, f"{when}: {explanation}" if when else explanation),
        html.Div(stats, className="stats"),
        *(html.P(caveat, className="caution") for caveat in caveats),
        *_cautions([warning for warning in comparison.warnings if any(map(warning.concerns, sides))]),
    ]


@panel(covers=all_periods)
def equal_epsilons(state: ViewState) -> list[Component]:
    return versions_card(_comparison(state), *_chosen(state))


@panel(covers=all_periods)
def gap_sizes(state: ViewState) -> list[Component]:
    return sizes_card(Pair(*_chosen(state), None))


@panel(widget="map", covers=chosen_period)
def difference_map(state: ViewState) -> MapData:
    truth = state.truth
    figure = score_maps.difference_map_spec(
        Pair(*_chosen(state), None, _ranked_by(state)), state.dataset.atlas, state.period, widgets.shapes_url(state)
    )
    return widgets.map_widget(
        state, "Where A or B does better", f"Click a {truth.regions.noun} to see its pies.", figure
    )


def _three_pies(first: ScoredRun, second: ScoredRun) -> SegmentViews:
    return SegmentViews(*on_same_types(first, second))


@panel(widget="segment")
def three_pies(state: ViewState) -> SegmentData:
    return widgets.segment_widget(state, state.cached(_three_pies, *_chosen(state)))


@panel(covers=all_periods)
def ranking(state: ViewState) -> list[Component]:
    comparison = _comparison(state)
    note = "Click a run to set it against the best. Wins and losses count segments."
    header, rows = ranking_table(comparison)
    best = run_name(comparison.runs[0])
    cells = [
        [parts.cell_button(title, {"a": best, "b": run_name(run)}) if rank else title, *rest]
        for rank, (run, (title, *rest)) in enumerate(zip(comparison.runs, rows, strict=True))
    ]
    return [
        *parts.heading(words.ranking_headline(comparison.runs, comparison.pair().outcome, comparison.ranked_by), note),
        *([html.P(comparison.disagreement, className="caution disagreement")] if comparison.disagreement else []),
        parts.table(
            "Ranking", header, cells, 2 if comparison.warnings else 1, columns=lambda: ranking_columns(comparison)
        ),
        # With one run to a submission, the totals would only repeat the table.
        *(
            [html.P(comparison.totals_sentence, className="note spaced")]
            if len(comparison.runs) > len(comparison.totals)
            else []
        ),
        html.P(comparison.caveat, className="footnote"),
    ]


@panel(late=True, covers=all_periods)
def ranking_chart(state: ViewState) -> list[Component]:
    comparison = _comparison(state)
    note = f"The lines are {words.INTERVAL}s. They can overlap even when one run is clearly better."
    title = "Mean scores" if comparison.ranked_by.measure is PIE else comparison.ranked_by.measure.title
    return [
        *parts.heading(title, note if comparison.interval(0) else None),
        parts.chart(comparing.ranking(comparison), f"{title} with intervals", 70 + 24 * max(len(comparison.runs), 6)),
    ]


@panel(late=True, covers=all_periods)
def gap_components(state: ViewState) -> list[Component]:
    pair = Pair(*_chosen(state), None)
    return [
        *parts.heading("What makes the gap in score", words.gap_note(pair)),
        parts.chart(comparing.gap_by_component(pair), "The gap by component", 214),
    ]


def _one_run(state: ViewState) -> Component:
    title = "There is one run, and nothing to compare it with"
    if state.simulation:
        why = "Plan sets its options side by side. Assess says how good this one is."
        return parts.way_on(title, why, {"See every option": "/plan", "Assess this run": "/assess"})
    why = "Add another submission. Or see on Assess how this one stands beside plain noise and random samples."
    return parts.way_on(title, why, {"Add a submission": "/data", "Assess this run": "/assess"})


def layout(state: ViewState) -> list[Component]:
    if len(state.all_runs) < 2:
        return [_one_run(state), *leaderboard_cards(state)]
    sizes, several = gap_sizes.place("card"), len({run.name for run in state.all_runs}) > 1
    return [
        compare_pickers.place("toolbar"),
        pair_headline.place("card headline"),
        html.Div([equal_epsilons.place("card"), sizes], className="columns") if several else sizes,
        *leaderboard_cards(state),
        ranking.place("card"),
        html.Div([difference_map.place("card map"), three_pies.place("segment")], className="deep-dive paired"),
        html.Div([ranking_chart.place("card"), gap_components.place("card")], className="columns"),
    ]


PAGE = Page("/compare", "Compare", layout)
