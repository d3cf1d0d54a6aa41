"""Tune: does the answer depend on the parameters?"""

from dataclasses import replace

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts, pickers
from visualizer.app.core.covers import all_periods
from visualizer.app.core.panels import Page, panel
from visualizer.app.core.view_state import ViewState
from visualizer.assessment.words import NO_SAMPLING
from visualizer.figures import scores, tuning
from visualizer.figures.assessing import sampling_histogram
from visualizer.findings.blank_pie_words import score_caveats
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.measures.pie_chart.scorecard import score_submission
from visualizer.tuning.experiments import baseline_note, change_sentence, total_sentence
from visualizer.workspace.subject import PARAMETER_KEYS

_SLIDERS = {
    "ft": (
        "Frequency threshold (FT)",
        (0, 0.25, 0.005),
        "A type under this share of the records is left out of the pie.",
    ),
    "mpp": ("Invented slice (MPP)", (0, 1, 0.05), "The points lost for each slice that the true pie lacks."),
    "bpt": (
        "Free error in the total (BPT)",
        (0, 2000, 10),
        "A segment's published and true totals may differ by this many records.",
    ),
    "bp": ("Total is off (BP)", (0, 1, 0.05), "The points lost when the totals differ by more than that."),
}


@panel()
def tune_pickers(state: ViewState) -> list[Component]:
    return [
        *pickers.run_pickers(state),
        parts.picker(
            "base",
            "Log base",
            {"2": "2", "e": "e"},
            state.dataset.parameters.log_base,
            about="The challenge scores with base 2, but the table in its write-up matches base e.",
        ),
        parts.setter("Reset parameters", dict.fromkeys(PARAMETER_KEYS), "button"),
    ]


@panel()
def tuned_headline(state: ViewState) -> list[Component]:
    card, run = state.card, state.run
    usual = state.cached(score_submission, state.submission, Parameters())
    whose = "the challenge's" if state.parameters == Parameters() else "your"
    title = html.H1([f"{run.title} has a mean score of ", html.B(f"{run.mean:.3f}"), f" with {whose} parameters"])
    note = f"{total_sentence(card)} {change_sentence(card, run, usual)}"
    return [
        html.Div([title, html.P(note)], className="answer"),
        *(html.P(caveat, className="caution spaced") for caveat in state.cached(score_caveats, run)),
    ]


@panel(late=True, covers=all_periods)
def tuned_losses(state: ViewState) -> list[Component]:
    by_epsilon = len(state.card.runs) > 1
    figure = scores.losses_by_epsilon(state.card) if by_epsilon else scores.losses_by_period(state.run)
    title = f"Points lost by {'epsilon' if by_epsilon else state.truth.periods.noun}"
    return [*parts.heading(title), parts.component_keys(), parts.chart(figure, title, 390)]


@panel(late=True, covers=all_periods)
def robustness(state: ViewState) -> list[Component]:
    found = state.library(judged=False).tune().robustness
    return [
        *parts.heading("Does the ranking survive other parameters?", found.sentence),
        parts.chart(tuning.ranking_by_parameters(found), "Mean scores with one parameter changed at a time", 390),
    ]


@panel()
def experiments_switch(state: ViewState) -> list[Component]:
    shown = bool(state.query.get("experiments"))
    note = "Repeat the experiments of the metric's authors on this data, and answer their five open questions."
    button = parts.setter(
        "Stop and hide" if shown else "Run the experiments",
        {"experiments": None if shown else "on"},
        "button" if shown else "button primary",
    )
    return [html.Div([html.Div(parts.heading("Experiments", note)), button], className="spread")]


@panel()
def experiments(state: ViewState) -> list[Component]:
    if not state.query.get("experiments"):
        return []
    found = replace(state.library().tune(), run=state.run)
    noise, sampling, answers = found.noise, found.sampling, found.answers
    halves = [parts.chart(sampling_histogram(sampling), "Histogram of the sampling benchmark")] if sampling else []
    baseline = baseline_note(state.assessment_settings.max_records)
    why = "This shows why it loses points. A box spans half of the segments, and its whiskers 90%."
    cards = [
        parts.chart_card("Score composition", f"{baseline} {why}", tuning.score_composition(noise)),
        parts.card(
            "Threshold against noise",
            f"{baseline} Each cell is its mean score.",
            parts.chart(tuning.threshold_grid(noise, state.parameters.log_base), "Mean score by threshold and noise"),
        ),
        parts.card(
            "The 50% sampling benchmark",
            "Two random halves of the records, one scored against the other." if sampling else NO_SAMPLING,
            *halves,
        ),
        *(
            parts.card(
                f"{number}. {answer.question}",
                answer.sentence,
                *([parts.chart(tuning.answer_chart(answer), answer.question)] if answer.lines else []),
            )
            for number, answer in enumerate(answers, 1)
        ),
    ]
    return [html.Div(cards, className="columns")]


def layout(state: ViewState) -> list[Component]:
    sliders = [
        html.Div(
            [
                parts.slider(key, label, getattr(state.dataset.parameters, PARAMETER_KEYS[key]), span, about),
                html.P(about, className="footnote"),
            ]
        )
        for key, (label, span, about) in _SLIDERS.items()
    ]
    return [
        tune_pickers.place("toolbar"),
        html.Div([tuned_headline.place(), html.Div(sliders, className="sliders")], className="card"),
        html.Div([tuned_losses.place("card tall"), robustness.place("card tall")], className="columns"),
        experiments_switch.place("card"),
        experiments.place(),
    ]


PAGE = Page("/tune", "Tune", layout, minor=True)
