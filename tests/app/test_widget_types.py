"""Python and the scripts agree on each widget's data."""

import re
from typing import Literal, NotRequired, TypedDict

import pytest

from tests.app.widget_types import DECLARATIONS, HEADER, declarations, widget_declarations
from visualizer.app.components.widget_data import WidgetData
from visualizer.resources import ASSETS


def test_the_scripts_types_are_those_of_python():
    assert DECLARATIONS.read_text("utf-8") == widget_declarations(), "Run: python -m tests.app.widget_types"


def test_each_kind_of_widget_has_one_script():
    scripts = "".join(path.read_text("utf-8") for path in ASSETS.glob("*.js"))
    assert sorted(re.findall(r"\bwidgets\.(\w+) = ", scripts)) == sorted(WidgetData.__annotations__)


def test_types_are_translated():
    class Inner(TypedDict):
        mark: Literal["", "new"]

    class Outer(TypedDict):
        rows: list[str | Inner]
        pair: NotRequired[tuple[int, bool]]
        changes: dict[str, float | None]

    assert declarations(Outer).removeprefix(HEADER).strip().splitlines() == [
        "interface Outer {",
        "  rows: Array<string | Inner>;",
        "  pair?: [number, boolean];",
        "  changes: Record<string, number | null>;",
        "}",
        "",
        "interface Inner {",
        '  mark: "" | "new";',
        "}",
    ]


def test_a_type_that_json_lacks_is_refused():
    class Odd(TypedDict):
        labels: set[str]

    with pytest.raises(TypeError, match="no form in JSON"):
        declarations(Odd)
