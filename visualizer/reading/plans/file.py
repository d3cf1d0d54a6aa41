"""The plan file: versioned TOML that a person can read and edit."""

import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from visualizer.errors import InputError, errors_in
from visualizer.inputs import at_home
from visualizer.reading.cells.labels import canonical
from visualizer.reading.config import read_toml
from visualizer.reading.counts.where import Condition
from visualizer.reading.options import DataOptions, names_file
from visualizer.reading.plans.plan import READING_OPTIONS, Entry, Listing, Plan

VERSION = 2
# Checks the value of a key, and gives it as the plan holds it.
_Reader = Callable[[str, Any], Any]
_COMMENTS = {
    "version": "A Slicewise plan. A release publishes all of it, so write nothing confidential here.",
    "title": "The heading of the public page.",
    "publisher": "Who publishes it, for the public page.",
    "description": "What is counted, in your own words, for the public page.",
    "every": "A series: the epsilon and the limit on records below hold anew for each such period.",
    "mechanism": "How the noise is added.",
    "epsilon": "The privacy that one release spends. Smaller is more private, and less accurate.",
    "max_records": "The most records that one person may have in one release.",
    "period": "The length of a period: day, week, month, quarter, year, all (a single one) or listed.",
    "planned_on": "The first and the last period whose true counts were seen in planning.",
    "public": "Whether those true counts are public (true) or confidential (false).",
    "reading": "What the data's columns mean. Paths start from this file's folder.",
    "regions": "Only these regions are counted. Those that share a group are published as one.",
    "types": "The record types. Those that share a group are published as one. Any other is counted as the catch_all.",
}


def plan_content(plan: Plan, folder: str | os.PathLike[str] | None = None) -> dict[str, Any]:
    """The plan as plain data. Its paths start from `folder`; with none, they are bare file names."""

    def placed(path: str) -> str:
        if folder is None:
            return Path(path).name
        try:
            return Path(os.path.relpath(path, folder)).as_posix()
        except ValueError:  # On Windows, another drive.
            return path

    def listing(own: Listing) -> dict[str, Any]:
        entries = [{key: text for key, text in vars(entry).items() if text} for entry in own.entries]
        return {key: text for key, text in vars(own).items() if text and key != "entries"} | {"list": entries}

    is_old = plan.lacks_public_answer
    content = {
        "version": 1 if is_old else VERSION,
        **{key: getattr(plan, key) for key in (["title"] if is_old else ["title", "publisher", "description"])},
        "mechanism": plan.mechanism,
        "public_data": plan.public_data and placed(plan.public_data),
        **{key: getattr(plan, key) for key in ("every", "epsilon", "max_records", "period")},
        "periods": list(plan.periods) or None,
        "planned_on": list(plan.planned_on),
        "public": plan.planned_on_public,
        "reading": plan.reading.given() | {name: placed(path) for name, path in plan.reading.files().items()},
        "regions": listing(plan.regions),
        "types": listing(plan.types),
    }
    return {key: value for key, value in content.items() if value is not None}


def plan_text(plan: Plan, folder: str | os.PathLike[str] | None = None) -> str:
    """The plan as TOML, for a file in `folder`. With none, the files that it names are looked for beside it."""
    lines = []
    for key, value in plan_content(plan, folder).items():
        if key in _COMMENTS:
            lines += ["", f"# {_COMMENTS[key]}"]
        if isinstance(value, dict):
            lines += [f"[{key}]", *(f"{name} = {toml_value(item)}" for name, item in value.items())]
        else:
            lines.append(f"{key} = {toml_value(value)}")
    return "\n".join(lines[1:]) + "\n"


def toml_value(value: Any) -> str:
    """One entry to a line, where tomli-w would give each a table of its own."""
    import tomli_w

    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {toml_value(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list | tuple):
        if value and isinstance(value[0], dict):
            return "[\n" + "".join(f"  {toml_value(item)},\n" for item in value) + "]"
        return "[" + ", ".join(map(toml_value, value)) + "]"
    return tomli_w.dumps({"value": value}).removeprefix("value = ").removesuffix("\n")


def read_plan(path: str | os.PathLike[str]) -> Plan:
    """Nothing is guessed or passed over: a misspelt `person` would otherwise drop the bound on people unnoticed."""
    content = read_toml(path)
    with errors_in(os.fspath(path)):
        return plan_from(content, Path(path).absolute().parent)


def plan_from(content: dict[str, Any], folder: Path) -> Plan:
    if "version" not in content:
        raise InputError("it has no 'version', so it is not a whole plan. Make one with `slicewise plan`.")
    if type(version := content.pop("version")) is not int or not 1 <= version <= VERSION:
        newer = type(version) is int and version > VERSION
        fix = "Upgrade Slicewise." if newer else f"Write version = {VERSION}."
        raise InputError(f"its version is {version!r}, and this Slicewise reads plans up to version {VERSION}. {fix}")

    def located(key: str, value: Any) -> str:
        return os.path.normpath(folder / at_home(_text(key, value)))

    def option(key: str, value: Any) -> Any:
        return located(key, value) if names_file(key, value) else _text(key, value) if isinstance(value, str) else value

    def reading(key: str, table: Any) -> DataOptions:
        return DataOptions(**_read(table, f"[{key}]", {}, dict.fromkeys(READING_OPTIONS, option)))

    required: dict[str, _Reader] = {"mechanism": _word, "epsilon": _number, "max_records": _number, "period": _word}
    required |= {"planned_on": _labels, "reading": reading, "regions": _listing, "types": _listing}
    optional: dict[str, _Reader] = dict.fromkeys(("title", "publisher", "description", "every"), _text_or_nothing)
    optional |= {"public_data": located, "periods": _labels, "public": _answer}
    parts = _read(content, "the plan", required, optional)
    if version == 1:
        parts["reading"] = replace(parts["reading"], where=tuple(map(_literal, parts["reading"].where)))
        if parts["types"].catch_all or parts.keys() & {"public", "every", "publisher", "description"}:
            raise InputError(
                "a plan of version 1 has no 'public', 'catch_all', 'every', 'publisher' or 'description'. "
                f"Write version = {VERSION}."
            )
    elif parts["planned_on"] and "public" not in parts:
        raise InputError(
            "it does not say whether the data of 'planned_on' is public. Add public = false under that line, or "
            "public = true if anyone may see that data."
        )
    public, every = parts.pop("public", None), parts.pop("every", "").lower() or None
    return Plan(**parts, planned_on_public=public, every=every)


def _literal(where: str) -> str:
    """In version 1, * and ? stood for themselves."""
    own = Condition.parse(where)
    return where if own.without_patterns() == own else own.without_patterns().text


def _read(table: Any, place: str, required: Mapping[str, _Reader], optional: Mapping[str, _Reader]) -> dict[str, Any]:
    readers = {**required, **optional}
    if not isinstance(table, dict):
        raise InputError(f"{place} must be a table of keys and values, not {table!r}.")
    if unknown := [key for key in table if key not in readers]:
        raise InputError(f"{unknown[0]!r} is not a key of {place}. Its keys are: {', '.join(readers)}.")
    if missing := [key for key in required if key not in table]:
        raise InputError(f"{place} has no {missing[0]!r}. Add it, or make the plan again with `slicewise plan`.")
    return {key: readers[key](key, value) for key, value in table.items()}


def _checked(key: str, value: Any, fits: object, wanted: str) -> Any:
    if not fits:
        raise InputError(f"{key!r} must be {wanted}, not {value!r}.")
    return value


def _answer(key: str, value: Any) -> Any:
    return _checked(key, value, isinstance(value, bool), "true or false, without quotes")


def _number(key: str, value: Any) -> Any:
    return _checked(key, value, type(value) in (int, float) and 0 < value < 1e18, "a number above 0, without quotes")


def _list(key: str, value: Any) -> Any:
    return _checked(key, value, isinstance(value, list), "a list in square brackets")


def _text(key: str, value: Any) -> str:
    return str(_checked(key, value, isinstance(value, str) and canonical(value), "text in quotes")).strip()


def _text_or_nothing(key: str, value: Any) -> str:
    return "" if value == "" else _text(key, value)


def _word(key: str, value: Any) -> str:
    return _text(key, value).lower()


def _label(key: str, value: Any) -> str:
    return canonical(_text(key, str(value) if type(value) is int else value))


def _labels(key: str, values: Any) -> tuple[str, ...]:
    return tuple(_label(key, value) for value in _list(key, values))


def _listing(key: str, table: Any) -> Listing:
    optional = {"noun": _text, "group_noun": _text} | ({"catch_all": _label} if key == "types" else {})
    parts, entries = _read(table, f"[{key}]", {"list": _list}, optional), []
    for number, item in enumerate(parts.pop("list"), 1):
        with errors_in(f"entry {number} of [{key}]"):
            entry, others = item if isinstance(item, dict) else {"label": item}, ("name", "code", "group")
            entries.append(Entry(**_read(entry, "an entry", {"label": _label}, dict.fromkeys(others, _label))))
    return Listing(parts.pop("noun", key.removesuffix("s")), tuple(entries), **parts)
