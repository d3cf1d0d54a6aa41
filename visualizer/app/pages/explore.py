"""Explore: where are points lost, and why?"""

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts, pickers, widgets
from visualizer.app.components.widget_data import MapData
from visualizer.app.core.covers import all_periods, chosen_period
from visualizer.app.core.panels import Page, panel
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages import explore_details
from visualizer.app.pages.explore_details import period_in_view
from visualizer.assessment.segment_verdict_words import verdict_reason
from visualizer.assessment.verdict_words import VERDICTS
from visualizer.assessment.words import as_a_sample
from visualizer.figures import score_maps, scores
from visualizer.figures.segment_data import SegmentData
from visualizer.figures.segment_view import SegmentViews
from visualizer.findings import blank_pie_words, overview_words
from visualizer.findings.blank_pies import blank_submission, blank_truth
from visualizer.measures.measure import ERRORS
from visualizer.measures.pie_chart.scorecard import COMPONENTS, ScoredRun
from visualizer.wording import times


@panel()
def explore_pickers(state: ViewState) -> list[Component]:
    whole = _all_periods(state)
    return [
        *pickers.run_pickers(state),
        *pickers.period_picker(state),
        parts.picker("colour", "Colour by", scores.COLOURINGS, "score"),
        *pickers.region_search(state),
        parts.download_button(f"CSV of {whole.lower()}" if whole else "Download CSV", "segments.csv"),
    ]


@panel()
def headline(state: ViewState) -> list[Component]:
    run = state.run
    blank = blank_submission(run)
    points = {"score": run.total, **run.lost()}
    labels = {"score": "Kept"} | {name: scores.COLOURINGS[name] for name in COMPONENTS}
    legend = [
        html.Span([labels[name], " ", html.B(_points(value, run.maximum))], className=f"key {name}")
        for name, value in points.items()
    ]
    stats = [parts.stat(f"{run.mean:.3f}", "mean score")]
    if run.weighted_mean is not None:
        stats += [
            parts.stat(f"{run.weighted_mean:.3f}", "weighted by records"),
            parts.stat(times(run.total_ratio), "published ÷ true records"),
        ]
    if (runs := len(state.card.runs)) > 1:
        total = "total" if state.subject().changed_parameters else "challenge total"
        stats.append(parts.stat(overview_words.challenge_total(state.card), f"{total}, all {runs} epsilons"))
    return [
        html.Div(_answer(state, run), className="answer"),
        html.Div(stats, className="stats"),
        html.Div(
            [
                parts.stack({name: value / run.maximum for name, value in points.items()}),
                html.Div(legend, className="keys"),
            ],
            className="city-breakdown",
        ),
        *([html.P(blank_pie_words.blank_submission_warning(blank), className="caution")] if blank else []),
    ]


def _all_periods(state: ViewState) -> str:
    return state.subject(all_periods(state)).when


def _answer(state: ViewState, run: ScoredRun) -> list[Component]:
    points = f"{_points(run.total, run.maximum)} of {run.maximum:,}"
    whole = _all_periods(state)
    if not (blank := state.cached(blank_truth, run)):
        cause = state.cached(overview_words.main_cause, run)
        title = [html.H1([f"{run.title} scores ", html.B(points)]), html.Span(whole, className="note")]
        return [html.Div(title, className="title-row"), html.P(cause)]
    when = f"{whole}. " if whole else ""
    advice: list[Component | str] = [f"{when}{run.title} scores {points}. {blank_pie_words.blank_truth_advice(blank)} "]
    if lower := blank.better_threshold:
        advice.append(parts.setter(f"Try {blank_pie_words.threshold_text(lower)} now", {"ft": f"{lower:g}"}))
    return [html.H1(blank_pie_words.blank_truth_headline(blank)), html.P(advice)]


@panel(late=True)
def standing(state: ViewState) -> list[Component | str]:
    if state.cached(blank_truth, state.run):
        return []  # A score that means little is not worth setting beside yardsticks.
    assessed = state.assessed
    sample = None if assessed.other_size else assessed.equivalent_sample
    worth = assessed.standing if sample is None else f"It is {as_a_sample(sample)}."
    return [f"{worth} ", parts.link("Is that good enough?", "/assess")]


def _points(value: float, maximum: int) -> str:
    return f"{value:,.0f}" if maximum >= 200 else f"{value:.2f}" if maximum >= 10 else f"{value:.3f}"


@panel(widget="map", covers=chosen_period)
def score_map(state: ViewState) -> MapData:
    truth = state.truth
    colour = state.choice("colour", scores.COLOURINGS) or "score"
    averaged = len(chosen_period(state)) > 1 and colour not in ("totals", *ERRORS)
    note = ("Colours are means. " if averaged else "") + "Click a place."
    figure = score_maps.score_map_spec(
        state.run, state.dataset.atlas, period_in_view(state), colour, widgets.shapes_url(state)
    )
    title = f"{scores.COLOURINGS[colour]} by {truth.regions.noun}"
    return widgets.map_widget(state, title, note, figure)


@panel(widget="segment")
def segment(state: ViewState) -> SegmentData:
    return widgets.segment_widget(state, state.cached(SegmentViews, state.run))


@panel(late=True)
def segment_verdict(state: ViewState) -> list[Component | str]:
    truth = state.truth
    at = state.cached(SegmentViews, state.run).segment_for(state.region, state.period)
    settings = state.assessment_settings
    judged = int(state.assessed.verdicts[at])
    verdict, reason = VERDICTS[judged], verdict_reason(judged, state.run.segments, at, settings)
    period = f" for {truth.periods.names[truth.period_of[at]]}" if len(truth.periods) > 1 else ""
    return [f"Verdict{period}: ", html.B(f"{verdict.title}.", className=f"key {verdict.key}"), f" {reason}"]


def layout(state: ViewState) -> list[Component]:
    judged_segment = html.Div([segment_verdict.place("card"), segment.place("segment")], className="judged-segment")
    return [
        explore_pickers.place("toolbar"),
        html.Div([headline.place("headline"), standing.place()], className="card summary"),
        html.Div([score_map.place("card map"), judged_segment], className="deep-dive"),
        *explore_details.places(state),
    ]


PAGE = Page("/", "Explore", layout)
