"""Keywords as the user gave them, turned into data options and metric parameters."""

from typing import Any

from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.reading.options import DataOptions, split_settings


def settings_with_plan(settings: dict[str, Any]) -> tuple[DataOptions, Parameters]:
    """Like `split_settings`, with the options of any --plan filled in, its files among them."""
    options, parameters = split_settings(settings)
    if options.plan:
        from visualizer.reading.plans.scoring import with_plan

        options = with_plan(options, with_files=True)
    return options, parameters
