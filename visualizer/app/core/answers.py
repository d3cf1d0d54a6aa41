"""What the server tells the browser's scheduler about a page or a panel. assets/types/scheduler.d.ts mirrors it."""

import secrets
from collections.abc import Iterator
from typing import Any, TypedDict
from weakref import WeakKeyDictionary

from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.core.frame import ignored_remark, whole_page
from visualizer.app.core.panels import PANELS, Panel, explained
from visualizer.app.core.view_state import ViewState
from visualizer.workspace.dataset import OpenDataset
from visualizer.workspace.jobs import Pending


class Answer(TypedDict):
    """`content` holds until one of the URL's `keys` changes, or the `dataset` does. `pending` work is not done yet."""

    content: Any
    keys: list[str]
    dataset: str
    pending: bool


class PlacedPanel(TypedDict):
    """A late panel has no answer yet."""

    name: str
    live: bool
    answer: Answer | None


class PageAnswer(Answer):
    """`content` is the layout. `ignored` is a remark on values in the URL that do not fit, or empty.

    `respelled` has the app's own spelling of values that the URL writes another way.
    """

    panels: list[PlacedPanel]
    ignored: str
    respelled: dict[str, str]


_DATASET_TAGS: WeakKeyDictionary[OpenDataset, str] = WeakKeyDictionary()


def page_answer(state: ViewState, path: str) -> PageAnswer:
    layout = whole_page(state, path)
    panels = [PANELS[name] for item in _components(layout) if (name := getattr(item, "data-panel", None))]
    placed = [
        PlacedPanel(name=item.name, live=item.live, answer=None if item.late else panel_answer(state, item))
        for item in panels
    ]
    return {**_answer(state, layout), "panels": placed, "ignored": ignored_remark(state), "respelled": state.respelled}


def panel_answer(state: ViewState, panel: Panel) -> Answer:
    own = state.unread_copy()
    try:
        content = panel.content(own)
    except Pending as work:
        progress = {"pending": work.what} if panel.widget else parts.working(work.what, work.share)
        return _answer(own, progress, pending=True)
    except Exception as error:
        message = explained(error)
        return _answer(own, {"error": message} if panel.widget else parts.problem(message))
    components = list(_components(content))
    _name_widgets(components, panel)
    return _answer(own, content, pending=any(hasattr(item, "data-poll") for item in components))


def _answer(state: ViewState, content: Any, *, pending: bool = False) -> Answer:
    # A dataset is frozen, so one tag for each tells the browser of any change: a saved file, another tab, a restart.
    tag = _DATASET_TAGS.setdefault(state.dataset, secrets.token_hex(8))
    return Answer(content=content, keys=sorted(state.query.keys_read), dataset=tag, pending=pending)


def _name_widgets(components: list[Component], panel: Panel) -> None:
    """React does not know what a script drew in an element. An id keeps it from reusing that for something else."""
    for number, item in enumerate(item for item in components if hasattr(item, "data-widget")):
        vars(item).setdefault("id", f"{panel.name}-{getattr(item, 'data-widget')}-{number}")


def _components(content: object) -> Iterator[Component]:
    if isinstance(content, Component):
        yield content
        yield from _components(getattr(content, "children", None))
    elif isinstance(content, list | tuple):
        for item in content:
            yield from _components(item)
