"""The Plan page's five questions. Their answers are keys of the URL."""

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.core.panels import panel
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages.plan_released import released
from visualizer.defaults import GOAL, PLAN_EPSILONS
from visualizer.model.counts import GroundTruth
from visualizer.model.spans import first_periods
from visualizer.planning import page_words as words
from visualizer.planning.levels import possible_steps
from visualizer.planning.people import RecordsSpread, records_spread
from visualizer.planning.privacy_words import epsilon_sentence, records_help
from visualizer.planning.space import Space
from visualizer.reading.options import join_list, split_list
from visualizer.wording import percent
from visualizer.workspace.holding_back import Disclosure
from visualizer.workspace.planner import Answers, possible_ends, public_ends, usual_end
from visualizer.workspace.subject import PARAMETER_KEYS

_GOALS = {f"{share:g}": f"{percent(share)} of the segments" for share in (0.5, 0.6, 0.7, 0.8, 0.9, 0.95)}
_SPENDS = (0.1, PLAN_EPSILONS[-1], 0.1)
_CONFIDENTIAL = "none"


def _public_until(state: ViewState) -> str | None:
    """The last public period. With no answer, as with an answer that cannot be true, the data is confidential."""
    answer = state.choice("public", (_CONFIDENTIAL, *public_ends(state.opened, released(state))))
    return None if answer == _CONFIDENTIAL else answer


def _until(state: ViewState) -> str:
    ends = possible_ends(state.opened)
    return _public_until(state) or state.choice("until", ends) or usual_end(ends)


def _steps(state: ViewState) -> tuple[str, ...]:
    return possible_steps(state.opened.truth.periods, state.opened.loader.grouping)


def _every(state: ViewState) -> str | None:
    return state.choice("every", _steps(state))


def _most_epsilon(state: ViewState) -> float:
    return state.number("spend", 0.01, 1000) or PLAN_EPSILONS[-1]


def answers(state: ViewState) -> Answers:
    include = tuple(filter(None, map(str.strip, split_list(state.query.get("include")))))
    said = Disclosure(_public_until(state) is not None, include)
    most = _most_epsilon(state)
    space = Space((*(epsilon for epsilon in PLAN_EPSILONS if epsilon < most), most), every=_every(state))
    return Answers(space, state.assessment_settings, state.parameters, said, _until(state))


def keys_of(given: Answers) -> dict[str, object]:
    """The URL's keys that give these answers."""
    settings = given.settings
    return {
        "public": given.until if given.said.public else _CONFIDENTIAL,
        "until": None if given.said.public else given.until,
        "include": join_list(given.said.include) or None,
        "every": given.space.every,
        "spend": f"{given.space.epsilons[-1]:g}",
        "records": settings.max_records,
        "trust": settings.trust,
        "tolerance": settings.total_tolerance,
        "seed": settings.seed,
        **{key: getattr(given.parameters, name) for key, name in PARAMETER_KEYS.items()},
    }


def goal(state: ViewState) -> float:
    return float(state.choice("goal", _GOALS) or GOAL)


@panel()
def plan_public(state: ViewState) -> list[Component]:
    periods, ends = state.opened.truth.periods, possible_ends(state.opened)
    options = {label: f"Up to {periods.names[periods.position[label]]}" for label in ends} | {ends[-1]: "All of it"}
    allowed, public = public_ends(state.opened, released(state)), _public_until(state) is not None
    answers = {"": "Choose…", _CONFIDENTIAL: "None: it is confidential"} | {end: options[end] for end in allowed}
    controls = [parts.select("public", "Data that anyone may see", answers.items(), "")]
    if not public and len(ends) > 1:
        controls.append(parts.select("until", "Data to plan on", options.items(), usual_end(ends)))
    said = words.public_help(periods, _until(state), public=public, simulated=state.opened.simulated)
    return [
        html.H2("Which data is public?"),
        *controls,
        parts.note(f"{said} {words.NOT_PUBLIC}" if allowed != ends else said),
    ]


@panel()
def plan_every(state: ViewState) -> list[Component]:
    steps = _steps(state)
    options = {"": "One release"} | {step: f"A series that grows every {step}" for step in steps}
    return [
        html.H2("One release, or a series?"),
        parts.select("every", "What you will publish", options.items(), ""),
        parts.note(words.series_help(_every(state), possible=bool(steps))),
    ]


def _spread(truth: GroundTruth, until: str, every: str | None) -> RecordsSpread | None:
    return records_spread(first_periods(truth, truth.periods.position[until] + 1), every)


@panel()
def plan_records_help(state: ViewState) -> list[Component]:
    every, most = _every(state), state.assessment_settings.max_records
    spread = state.cached(_spread, state.opened.truth, _until(state), every)
    said: list[Component | str] = [records_help(spread, most, every), " "]
    if spread and spread.suggested != most:
        said.append(parts.setter(f"Use {spread.suggested}", {"records": spread.suggested}))
    elif not spread and state.opened.origin:
        said += [
            "If your records have such a column, set it as Person on ",
            parts.link("the Data page", "/data"),
            ".",
        ]
    return [parts.note(said)]


@panel()
def plan_spend_help(state: ViewState) -> list[Component]:
    return [parts.note(f"A smaller epsilon (ε) protects more. {epsilon_sentence(_most_epsilon(state), _every(state))}")]


@panel()
def plan_goal_help(state: ViewState) -> list[Component]:
    return [parts.note(words.goal_help(goal(state), state.assessment_settings))]


def questions(state: ViewState) -> Component:
    """The sliders are part of the layout, so that redrawing their help does not interrupt a drag."""
    asked = [
        [plan_public.place()],
        [plan_every.place()],
        [
            html.H2("How many records may one person have?"),
            parts.slider("records", "At most this many records", state.usual_max_records, (1, 50, 1), ""),
            plan_records_help.place(),
        ],
        [
            html.H2("How much privacy may be spent?"),
            parts.slider("spend", "At most this epsilon", PLAN_EPSILONS[-1], _SPENDS, ""),
            plan_spend_help.place(),
        ],
        [
            html.H2("How good is good enough?"),
            parts.select("goal", "Must be faithful", _GOALS.items(), f"{GOAL:g}"),
            plan_goal_help.place(),
        ],
    ]
    return html.Div([html.Section(content) for content in asked], className="questions")
