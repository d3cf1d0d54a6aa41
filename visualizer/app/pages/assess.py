"""Assess: is this good enough to publish?"""

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts, pickers, widgets
from visualizer.app.components.widget_data import MapData
from visualizer.app.core.covers import all_periods, chosen_period
from visualizer.app.core.panels import Page, panel
from visualizer.app.core.question_keys import question_keys, saved_questions
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages.assess_advice import next_steps
from visualizer.app.pages.assess_folds import FOLDS
from visualizer.assessment import privacy_words
from visualizer.assessment.blind_spots import ReorderedRegions, Trends
from visualizer.assessment.verdict_words import VERDICTS
from visualizer.assessment.verdicts import BLANK, EMPTY, AssessmentSettings, VerdictTally
from visualizer.assessment.warning_words import PRIVACY_CODES, BlindSpot, unchecked
from visualizer.figures import score_maps
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.model.counts import GroundTruth
from visualizer.wording import counted, percent

_LISTED = 10


def links_to_counts(truth: GroundTruth, spot: BlindSpot) -> Component:
    links = [parts.link(subject, "/counts", keys) for subject, keys in _questions(truth, spot)]
    return html.P(["See the counts: ", *links], className="to-counts")


def _questions(truth: GroundTruth, spot: BlindSpot) -> list[tuple[str, dict[str, str | None]]]:
    if spot.types:
        return [(truth.types.names[kind], question_keys(truth, [kind])) for kind in spot.types]
    if spot.code in PRIVACY_CODES:
        return [("all records", question_keys(truth))]
    plainest = int(spot.segments[0])
    region, period = int(truth.region_of[plainest]), int(truth.period_of[plainest])
    if spot.code == ReorderedRegions.code:
        return [(truth.regions.names[region], question_keys(truth, regions=[region]))]
    # A trend runs from the period before.
    first = period - 1 if spot.code == Trends.code else period
    return [(truth.segment_name(plainest), question_keys(truth, (), (first, period), [region]))]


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
    figures = html.Span(counted(len(spot.segments), "segment"), className="figures")
    content = [
        html.Summary([html.B(spot.title), figures, html.P(spot.message)]),
        parts.table(
            spot.title,
            ["Segment", "Score", "True", "Published"],
            [parts.segment_row(run, at) for at in spot.segments[:_LISTED].tolist()],
            columns=lambda: {name: values[spot.segments] for name, values in run.columns().items()},
        ),
    ]
    if len(spot.segments) > _LISTED:
        content.append(html.P(f"These are the {_LISTED} clearest cases.", className="footnote"))
    return html.Li(html.Details([*content, links_to_counts(run.truth, spot)]), className=spot.code)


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
