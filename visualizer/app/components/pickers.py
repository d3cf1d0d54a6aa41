"""The controls that several pages share."""

from urllib.parse import urlencode

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.core.view_state import RANK, ViewState
from visualizer.measures.measure import MEASURES, PIE
from visualizer.model.periods import short_names
from visualizer.wording import capital


def run_pickers(state: ViewState) -> list[Component]:
    names = {submission.name: submission.name for submission in state.dataset.submissions}
    shown = state.run.epsilon_label
    # With no epsilon in the URL a submission shows its largest, so the one on screen may need to be written there.
    would_move = any(run.label == shown for item in state.dataset.submissions for run in item.runs[:-1])
    keeps = {"epsilon": shown} if would_move else None
    controls = [parts.select("submission", "Submission", names.items(), state.submission.name, keeps=keeps)]
    if state.run.epsilon is not None:
        epsilons = {run.epsilon_label: run.epsilon_label for run in state.card.runs}
        about = "The privacy budget. A smaller epsilon means more privacy, and more noise."
        controls.append(
            parts.picker("epsilon", "Epsilon (ε)", epsilons, state.card.runs[-1].epsilon_label, about=about)
        )
    if state.asked_epsilon not in (None, shown):
        controls.append(html.Span(f"No run at ε {state.asked_epsilon}", className="tag", role="status"))
    return controls


def period_picker(state: ViewState) -> list[Component]:
    periods = state.truth.periods
    options = {"": "All"} | dict(zip(periods.labels, short_names(periods.labels), strict=True))
    return [parts.picker("period", capital(periods.noun), options, "")] if len(periods) > 1 else []


def region_search(state: ViewState, key: str = "region", label: str = "Find") -> list[Component]:
    regions = state.truth.regions
    # The address changes with the names, which tells the browser to fetch them again.
    keys = {"level": state.view.level, "simulated": state.query.get("simulated")}
    source = f"/regions.json?{urlencode(keys)}&version={hash((regions.labels, regions.names))}"
    return [parts.search(key, label, regions.noun, source)] if len(regions) > 1 else []


def measure_picker() -> Component:
    return parts.picker(RANK, "Rank by", {key: measure.title for key, measure in MEASURES.items()}, PIE.key)
