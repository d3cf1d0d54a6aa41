"""The controls that several pages share."""

from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.core.view_state import ViewState
from visualizer.model.periods import short_names
from visualizer.wording import capital


def run_pickers(state: ViewState) -> list[Component]:
    names = {submission.name: submission.name for submission in state.dataset.submissions}
    controls = [parts.select("submission", "Submission", names.items(), state.submission.name, clears=["epsilon"])]
    if state.run.epsilon is not None:
        epsilons = {run.epsilon_label: run.epsilon_label for run in state.card.runs}
        about = "The privacy budget. A smaller epsilon means more privacy, and more noise."
        controls.append(
            parts.picker("epsilon", "Epsilon (ε)", epsilons, state.card.runs[-1].epsilon_label, about=about)
        )
    return controls


def period_picker(state: ViewState) -> list[Component]:
    periods = state.truth.periods
    options = {"": "All"} | dict(zip(periods.labels, short_names(periods.labels), strict=True))
    return [parts.picker("period", capital(periods.noun), options, "")] if len(periods) > 1 else []


def region_search(state: ViewState) -> list[Component]:
    regions = state.truth.regions
    options = [(label, regions.title(index)) for index, label in enumerate(regions.labels)]
    return [parts.search("region", "Find", regions.noun, options)] if len(regions) > 1 else []
