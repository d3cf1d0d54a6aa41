"""Plan: what could I publish from my records?"""

from dataclasses import replace
from functools import partial
from typing import Any

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import offers, parts
from visualizer.app.core.panels import Page, action, explained, panel
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages import plan_option, plan_questions, plan_release
from visualizer.errors import InputError
from visualizer.figures import theme
from visualizer.figures.plan_chart import accuracy_by_epsilon
from visualizer.library.planning import find_options
from visualizer.model.periods import span_name
from visualizer.planning import words
from visualizer.planning.result import Planning
from visualizer.planning.search import Option
from visualizer.reading.options import join_list
from visualizer.wording import epsilon_label, percent
from visualizer.workspace.jobs import spare_cores
from visualizer.workspace.planner import Answers, FinishedSearch


@panel()
def plan_results(state: ViewState) -> list[Component]:
    planner = state.workspace.planner
    job = planner.job
    if job and not job.future.done():
        progress = html.Div([html.H2("The search is running"), parts.working(job.what or "Starting", job.share)])
        return [html.Div([progress, parts.action("Cancel", "cancel-plan", None)], className="card spread")]
    error, found = job.future.exception() if job else None, planner.result
    problems = [parts.problem(_in_words(error))] if isinstance(error, Exception) else []
    if isinstance(error, InputError) and "--include" in error.marked:
        field = parts.text_field("include", "Include these labels, with commas between", "")
        problems = [html.Div([*problems, field], className="card including")]
    if found is None:
        return problems
    if not found.is_of(state.opened):
        return [*problems, _outdated("The data has changed since the last search, so its results are not shown.")]
    planning = plan_option.planning_of(state, found)
    option = plan_option.chosen(state, planning)
    cards = [
        *problems,
        *_other_answers(state, found),
        _recommendation(found, planning),
        html.Div([_chart(planning, option), _table(planning, option)], className="columns"),
        *plan_option.cards(state, found, planning, option),
    ]
    return [html.Div(cards, className="rows")]


def _in_words(error: Exception) -> str:
    """The page has no switch for --public: its first question asks how much is."""
    return explained(error).replace("with “Public: yes”", "in the first question")


def _outdated(text: str, *ways: Component) -> Component:
    buttons = html.Div([parts.action("Search again", "start-plan", None), *ways], className="ways")
    return html.Div([html.B(text), buttons], className="caution spread outdated", role="status")


def _other_answers(state: ViewState, found: FinishedSearch) -> list[Component]:
    if found.answers == plan_questions.answers(state):
        return []
    back = parts.setter("Go back to those answers", plan_questions.keys_of(found.answers), "button")
    return [_outdated("These results, and the plan below, are for other answers or settings than you have now.", back)]


def _recommendation(found: FinishedSearch, planning: Planning) -> Component:
    periods = found.seen.truth.periods.labels
    basis = f"This is a forecast from {found.source.title}, {span_name(periods[0], periods[-1])}."
    answer = [
        html.H2(planning.sentence),
        *(html.P(sentence) for sentence in planning.alternatives),
        html.P(f"{basis} {words.method_sentence(planning.search)}", className="footnote"),
    ]
    return html.Section(answer, className="card recommendation")


def _chart(planning: Planning, chosen: Option) -> Component:
    title = "Accuracy against epsilon"
    figure = accuracy_by_epsilon(planning)
    figure.update_traces(meta={"selects": ["option"]}, selector=lambda trace: trace.customdata is not None)
    if chosen is not planning.chosen:
        square = {"size": 15, "symbol": "square-open", "color": theme.INK, "line": {"width": 2}}
        point = {"x": [chosen.epsilon], "y": [chosen.share_faithful], "hoverinfo": "skip", "cliponaxis": False}
        figure.add_scatter(name="Your choice", mode="markers", marker=square, **point)
    note = "A line is one level of detail. Further left is more private. Click a point to choose that option."
    return parts.chart_card(title, note, figure, 440)


def _table(planning: Planning, chosen: Option) -> Component:
    search, label = planning.search, "Every option"

    def cell(option: Option) -> Component:
        reaches, text = option.reaches(planning.goal), percent(option.share_faithful)
        if option is planning.recommended:
            text = f"★ {text}"
        elif not reaches and text == percent(planning.goal):
            text = f"<{text}"
        marks = ["reaches" if reaches else "", "chosen" if option is chosen else ""]
        return html.Td(parts.setter(text, {"option": option.key}, " ".join(marks)))

    header = ["Level of detail", "Segments", *(f"ε {epsilon_label(epsilon)}" for epsilon in search.epsilons)]
    rows = [
        html.Tr(
            [
                html.Th(words.level_name(level), scope="row"),
                html.Td(f"{level.segments:,}"),
                *(cell(search.best(level, epsilon)) for epsilon in search.epsilons),
            ]
        )
        for level in search.levels
    ]
    table = html.Table([html.Thead(html.Tr([html.Th(text, scope="col") for text in header])), html.Tbody(rows)])
    offers.current().tables[label] = lambda: {str(name): values for name, values in planning.to_frame().items()}
    marks = parts.aria(label=label) | parts.data(table="")
    note = (
        f"The share of segments that are faithful, the most detail first. Shaded ones reach {percent(planning.goal)}"
        f"{', and ★ is recommended' if planning.recommended else ''}. Click one to choose it."
    )
    return parts.card(label, note, html.Div(table, className="scroll options", tabIndex=0, role="group", **marks))


@action
def start_plan(state: ViewState, _: Any) -> str | None:
    """A new search starts from its own recommendation, and not from the option that was picked in the last one."""
    _start(state, plan_questions.answers(state))
    return state.address("/plan") if state.query.get("option") else None


@action
def include_label(state: ViewState, label: Any) -> str:
    """Search again with a label that was held back or, given None, without all that were added."""
    answers = plan_questions.answers(state)
    include = () if label is None else tuple(dict.fromkeys((*answers.said.include, str(label))))
    _start(state, replace(answers, said=replace(answers.said, include=include)))
    return state.address("/plan", include=join_list(include))


def _start(state: ViewState, answers: Answers) -> None:
    for key, control in {"spend": "epsilon", "records": "the number of records"}.items():
        if key in state.ignored:
            raise InputError(f"{state.ignored[key]} cannot be used for {control}. Correct it, and search again.")
    state.workspace.planner.start(partial(find_options, state.opened, answers, spare_cores()))


@action
def cancel_plan(state: ViewState, _: Any) -> None:
    state.workspace.planner.cancel()


def layout(state: ViewState) -> list[Component]:
    answer = parts.answer(
        "What could you publish?",
        "Noise protects each resident, but it drowns small counts. Answer five questions, and Slicewise tries "
        "longer periods, merged areas and grouped types to find what survives. Nothing is published from here.",
    )
    start = parts.action("Find the options", "start-plan", None, "button primary")
    asking = [answer, plan_questions.questions(state), start]
    return [html.Div(asking, className="card asking"), plan_results.place(), plan_release.plan_release.place()]


PAGE = Page("/plan", "Plan", layout, needs_submission=False)
