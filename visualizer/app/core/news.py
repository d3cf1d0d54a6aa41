"""What --watch last saw, as remarks above the page."""

from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.components.option_fields import in_page_words
from visualizer.app.core.view_state import ViewState
from visualizer.comparison import versions
from visualizer.comparison.run_names import run_name
from visualizer.workspace.watching import previous_name


def watch_news(state: ViewState) -> list[Component]:
    dataset = state.dataset
    warnings = [in_page_words(versions.unreadable(*item)) for item in dataset.unreadable.items()]
    if dataset.replaced_truth:
        warnings.insert(0, versions.truth_replaced(dataset.replaced_truth))
    return [*map(parts.remark, warnings), *_last_save(state)]


def _last_save(state: ViewState) -> list[Component]:
    named = {submission.name: submission for submission in state.dataset.submissions}
    name = state.dataset.resaved or ""
    if name in state.dataset.unreadable or not {name, previous_name(name)} <= named.keys():
        return []
    now, before = state.card_of(named[name]), state.card_of(named[previous_name(name)])
    found = state.cached(versions.changes, now, before)
    if found.changed:
        first, second = found.changed[0]
    else:
        first, second = (found.added or now.runs)[-1], (found.removed or before.runs)[-1]
    link = parts.link("Compare the two versions", "/compare", {"a": run_name(first), "b": run_name(second)})
    return [parts.remark([f"{versions.resaved(name, found)} ", link])]
