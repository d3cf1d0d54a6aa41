"""The controls that several pages share."""

from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.core.view_state import Scene
from visualizer.model.periods import short_names
from visualizer.wording import capital


def run_pickers(scene: Scene) -> list[Component]:
    names = {submission.name: submission.name for submission in scene.dataset.submissions}
    controls = [
        parts.widget(
            "select",
            "control",
            key="submission",
            label="Submission",
            options=list(names.items()),
            value=scene.submission.name,
            clears=["epsilon"],
        )
    ]
    if scene.run.epsilon is not None:
        epsilons = {run.run.label: run.run.label for run in scene.card.runs}
        about = "The privacy budget. A smaller epsilon means more privacy, and more noise."
        controls.append(parts.picker("epsilon", "Epsilon (ε)", epsilons, scene.card.runs[-1].run.label, about=about))
    return controls


def period_picker(scene: Scene) -> list[Component]:
    periods = scene.truth.periods
    options = {"": "All"} | dict(zip(periods.labels, short_names(periods.labels), strict=True))
    return [parts.picker("period", capital(periods.noun), options, "")] if len(periods) > 1 else []


def region_search(scene: Scene) -> list[Component]:
    regions = scene.truth.regions
    options = [(label, regions.title(index)) for index, label in enumerate(regions.labels)]
    search = parts.widget("search", "control search", key="region", label="Find", noun=regions.noun, options=options)
    return [search] if len(regions) > 1 else []
