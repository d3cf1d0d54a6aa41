"""The Plan page's four questions. Their answers are keys of the URL."""

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.core.panels import panel
from visualizer.app.core.view_state import PARAMETER_KEYS, ViewState
from visualizer.model.counts import GroundTruth
from visualizer.model.spans import first_periods
from visualizer.narrative import plan_page as words
from visualizer.narrative.planning_privacy import epsilon_sentence, records_help
from visualizer.planning.people import RecordsSpread, records_spread
from visualizer.planning.space import EPSILONS, GOAL
from visualizer.wording import percent
from visualizer.workspace.planner import Answers
from visualizer.workspace.public_part import possible_ends, usual_end

_GOALS = {f"{share:g}": f"{percent(share)} of the segments" for share in (0.5, 0.6, 0.7, 0.8, 0.9, 0.95)}
_SPENDS = (0.1, EPSILONS[-1], 0.1)


def _until(state: ViewState) -> str:
    ends = possible_ends(state.opened)
    return state.choice("public", ends) or usual_end(ends)


def _most_epsilon(state: ViewState) -> float:
    return state.number("spend", EPSILONS[-1], 0.01, 1000)


def answers(state: ViewState) -> Answers:
    return Answers(_until(state), _most_epsilon(state), state.assessment_settings, state.parameters)


def keys_of(given: Answers) -> dict[str, object]:
    """The URL's keys that give these answers."""
    settings = given.settings
    return {
        "public": given.until,
        "spend": f"{given.most_epsilon:g}",
        "records": settings.max_records,
        "trust": settings.trust,
        "tolerance": settings.total_tolerance,
        "seed": settings.seed,
        **{key: getattr(given.parameters, name) for key, name in PARAMETER_KEYS.items()},
    }


def goal(state: ViewState) -> float:
    return float(state.choice("goal", _GOALS) or GOAL)


def _help(*content: Component | str) -> Component:
    return html.P(list(content), className="note")


@panel()
def plan_public(state: ViewState) -> list[Component]:
    periods, ends = state.opened.truth.periods, possible_ends(state.opened)
    options = {label: f"Up to {periods.names[periods.position[label]]}" for label in ends} | {ends[-1]: "All of it"}
    return [
        html.H2("Which data is public?"),
        parts.select("public", "Public data", options.items(), usual_end(ends)),
        _help(words.public_help(periods, _until(state), simulated=state.opened.simulated)),
    ]


def _spread(truth: GroundTruth, until: str) -> RecordsSpread | None:
    return records_spread(first_periods(truth, truth.periods.position[until] + 1))


@panel()
def plan_records_help(state: ViewState) -> list[Component]:
    spread, most = state.cached(_spread, state.opened.truth, _until(state)), state.assessment_settings.max_records
    said: list[Component | str] = [records_help(spread, most), " "]
    if spread and spread.suggested != most:
        said.append(parts.setter(f"Use {spread.suggested}", {"records": spread.suggested}))
    elif not spread and state.opened.origin:
        said += [
            "If your records have such a column, set it as Person under More files and options, on ",
            parts.link("the Data page", "/data"),
            ".",
        ]
    return [_help(*said)]


@panel()
def plan_spend_help(state: ViewState) -> list[Component]:
    return [_help(f"A smaller epsilon (ε) protects more. {epsilon_sentence(_most_epsilon(state))}")]


@panel()
def plan_goal_help(state: ViewState) -> list[Component]:
    return [_help(words.goal_help(goal(state), state.assessment_settings))]


def questions(state: ViewState) -> Component:
    """The sliders are part of the layout, so that new help does not take one from under the user's hand."""
    asked = [
        [plan_public.place()],
        [
            html.H2("How many records may one person have?"),
            parts.slider("records", "At most this many records", state.usual_max_records, (1, 50, 1), ""),
            plan_records_help.place(),
        ],
        [
            html.H2("How much privacy may be spent?"),
            parts.slider("spend", "At most this epsilon", EPSILONS[-1], _SPENDS, ""),
            plan_spend_help.place(),
        ],
        [
            html.H2("How good is good enough?"),
            parts.select("goal", "Must be faithful", _GOALS.items(), f"{GOAL:g}"),
            plan_goal_help.place(),
        ],
    ]
    return html.Div([html.Section(content) for content in asked], className="questions")
