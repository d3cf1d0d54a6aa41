"""Writes the widgets' TypedDicts as TypeScript: `python -m tests.app.widget_types`."""

import inspect
import json
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from visualizer.app.components.widget_data import ControlData, WidgetData
from visualizer.figures.map_scene import PackedScene
from visualizer.resources import ASSETS

DECLARATIONS = ASSETS / "types" / "widgets.d.ts"
HEADER = """\
// Generated from visualizer/app/components/widget_data.py. Change that, then run: python -m tests.app.widget_types
"""
SCALARS = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
    object: "unknown",
    Any: "unknown",
}


def typescript(hint, wanted):
    """A type as TypeScript spells it. The TypedDicts that it names are added to `wanted`."""
    if hint in SCALARS:
        return SCALARS[hint]
    if is_typeddict(hint):
        if hint not in wanted:
            wanted.append(hint)
        return hint.__name__
    origin = get_origin(hint)
    if origin is Literal:
        return " | ".join(map(json.dumps, get_args(hint)))
    inner = [typescript(argument, wanted) for argument in get_args(hint)]
    if origin in (Union, UnionType):
        return " | ".join(inner)
    if origin is list:
        return f"Array<{inner[0]}>"
    if origin is tuple:
        return f"[{', '.join(inner)}]"
    if origin is dict:
        return f"Record<{', '.join(inner)}>"
    raise TypeError(f"{hint} has no form in JSON")


def interface(shape, wanted):
    comment = [f"// {line}".rstrip() for line in inspect.cleandoc(shape.__doc__ or "").splitlines()]
    fields = [
        f"  {name}{'?' if name in shape.__optional_keys__ else ''}: {typescript(hint, wanted)};"
        for name, hint in get_type_hints(shape).items()
    ]
    return "\n".join([*comment, f"interface {shape.__name__} {{", *fields, "}\n"])


def declarations(*shapes):
    wanted = list(shapes)
    # The list grows while it is walked, until every TypedDict that is named has been written.
    return "\n".join([HEADER, *(interface(shape, wanted) for shape in wanted)])


def widget_declarations():
    return declarations(WidgetData, ControlData, PackedScene)


if __name__ == "__main__":
    DECLARATIONS.write_text(widget_declarations(), "utf-8")
