"""Assess: is this good enough to publish?"""

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts, pickers, widgets
from visualizer.app.components.widget_data import Cell, MapData
from visualizer.app.core.covers import all_periods, chosen_period
from visualizer.app.core.panels import Page, panel
from visualizer.app.core.question_keys import saved_questions
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages.assess_advice import next_steps
from visualizer.app.pages.assess_folds import FOLDS
from visualizer.app.pages.counts_links import links_to_counts
from visualizer.assessment import privacy_words
from visualizer.assessment.verdict_words import VERDICTS
from visualizer.assessment.verdicts import BLANK, EMPTY, AssessmentSettings, VerdictTally
from visualizer.assessment.warning_words import BlindSpot, unchecked
from visualizer.figures import score_maps
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.wording import amount, counted, percent

_LISTED = 10


@panel()
def assess_pickers(state: ViewState) -> list[Component]:
    usual = AssessmentSettings()
    return [
        *pickers.run_pickers(state),
        *pickers.period_picker(state),
        parts.slider(
            "trust", "Trust level", usual.trust, (0, 1, 0.01), "The score that a pie needs to count as matching."
        ),
        parts.slider(
            "tolerance",
            "Tolerance",
            usual.total_tolerance,
            (0, 1, 0.01),
            "How far a total may be from the truth: 0.25 is 25%.",
        ),
    ]


@panel()
def report_fields(state: ViewState) -> list[Component]:
    saved = len(saved_questions(state))
    return [
        parts.text_field("title", "Report's title", ""),
        parts.text_field("note", "Your paragraph", ""),
        parts.link(f"With {counted(saved, 'saved question')}" if saved else "Add questions on Counts", "/counts"),
        parts.download_button("Save report", "report.html"),
    ]


@panel()
def verdict_headline(state: ViewState) -> list[Component]:
    assessed = state.assessed
    headline = assessed.headline_in(state.period)
    share, _, rest = headline.partition(" ")
    title: list[Component | str] = [html.B(share), f" {rest}"] if share.endswith("%") else [headline]
    whole = f"Over all {state.truth.periods.nouns}: " if state.period is not None else ""
    standing = whole + assessed.standing[0].lower() + assessed.standing[1:] if whole else assessed.standing
    alerts = [html.P(alert, className="caution alert") for alert in assessed.alerts]
    return [parts.answer(title, standing, *alerts)]


@panel(widget="map", covers=chosen_period)
def verdict_map(state: ViewState) -> MapData:
    truth = state.truth
    figure = score_maps.verdict_map_spec(state.assessed, state.period, widgets.shapes_url(state))
    return widgets.map_widget(state, f"Verdict by {truth.regions.noun}", "Click one to explore it.", figure, "/")


def _verdict_row(tally: VerdictTally, at: int) -> Component:
    verdict, figures = VERDICTS[at], counted(tally.segments[at], "segment")
    if at == EMPTY:
        title, figures = verdict.title, f"{figures}, not counted"
    else:
        title = f"{percent(tally.share(at))} {verdict.title.lower()}"
        figures += f", {percent(tally.share_of_records(at))} of records"
    key = html.B(title, className=f"key {verdict.key}")
    return html.Li([key, html.Span(figures, className="figures"), html.P(verdict.meaning)])


@panel(covers=chosen_period)
def verdict_counts(state: ViewState) -> list[Component]:
    truth, tally = state.truth, state.assessed.tally(state.period)
    rows = [
        _verdict_row(tally, at)
        for at, segments in enumerate(tally.segments)
        if segments or (at < EMPTY and state.assessed.sampling and not tally.segments[BLANK])
    ]
    note = f"A segment is one {truth.regions.noun} in one {truth.periods.noun}."
    if len(truth.periods) == 1:
        note = f"Each {truth.regions.noun} is one segment."
    shares = {verdict.key: tally.share(at) for at, verdict in enumerate(VERDICTS) if at != EMPTY and tally.segments[at]}
    bar = parts.stack(shares)
    return [
        *parts.heading("What is faithful, and why the rest is not", note),
        bar,
        html.Ul(rows, className="findings verdicts"),
    ]


def _blind_spot(run: ScoredRun, spot: BlindSpot) -> Component:
    truth = run.truth
    rows: list[list[Cell]] = [
        [
            parts.segment_button(truth, at, "/"),
            f"{run.segments.score[at]:.3f}",
            amount(truth.totals[at]),
            amount(run.segments.submission_total[at]),
        ]
        for at in spot.segments[:_LISTED].tolist()
    ]
    first = (
        [html.P(f"These are the {_LISTED} clearest cases.", className="footnote")]
        if len(spot.segments) > _LISTED
        else []
    )
    summary = html.Summary(
        [
            html.B(spot.title),
            html.Span(counted(len(spot.segments), "segment"), className="figures"),
            html.P(spot.message),
        ]
    )
    listing = parts.table(
        spot.title,
        ["Segment", "Score", "True", "Published"],
        rows,
        columns=lambda: {name: values[spot.segments] for name, values in run.columns().items()},
    )
    return html.Li(html.Details([summary, listing, *first, links_to_counts(truth, spot)]), className=spot.code)


@panel(covers=all_periods)
def blind_spots(state: ViewState) -> list[Component]:
    spots = state.assessed.warnings
    note = None if spots else "None of the checks found anything."
    items = html.Ul([_blind_spot(state.run, spot) for spot in spots], className="findings")
    return [
        *parts.heading("What the score misses", note),
        items,
        html.P(f"{unchecked(state.run)} {privacy_words.NO_PROOF}", className="footnote"),
    ]


def layout(state: ViewState) -> list[Component]:
    return [
        assess_pickers.place("toolbar"),
        verdict_headline.place("card"),
        report_fields.place("toolbar memo-fields"),
        verdict_counts.place("card"),
        html.Div([verdict_map.place("card map"), blind_spots.place("card")], className="columns risks"),
        next_steps.place("card"),
        html.Div([item.place("card") for item in FOLDS], className="folds"),
    ]


PAGE = Page("/assess", "Assess", layout)
