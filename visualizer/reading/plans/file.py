"""The plan file: versioned TOML that a person can read and edit."""

import os
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import Any

from visualizer.errors import InputError
from visualizer.inputs import at_home
from visualizer.reading.cells.labels import canonical
from visualizer.reading.config import read_toml
from visualizer.reading.counts.where import Condition
from visualizer.reading.options import DataOptions, names_file
from visualizer.reading.plans.plan import READING_OPTIONS, Entry, Listing, Plan

VERSION = 2
_REQUIRED = ("mechanism", "epsilon", "max_records", "period", "planned_on", "reading", "regions", "types")
_OPTIONAL = ("title", "public_data", "periods", "public", "every", "publisher", "description")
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
        entries = [{key: text for key, text in asdict(entry).items() if text} for entry in own.entries]
        optional = {"group_noun": own.group_noun, "catch_all": own.catch_all}
        return {"noun": own.noun, **{key: text for key, text in optional.items() if text}, "list": entries}

    reading = plan.reading.given() | {name: placed(path) for name, path in plan.reading.files().items()}
    return {
        "version": 1 if plan.lacks_public_answer else VERSION,
        "title": plan.title,
        **({} if plan.lacks_public_answer else {"publisher": plan.publisher, "description": plan.description}),
        "mechanism": plan.mechanism,
        **({"public_data": placed(plan.public_data)} if plan.public_data else {}),
        **({"every": plan.every} if plan.every else {}),
        "epsilon": plan.epsilon,
        "max_records": plan.max_records,
        "period": plan.period,
        **({"periods": list(plan.periods)} if plan.periods else {}),
        "planned_on": list(plan.planned_on),
        **({} if plan.planned_on_public is None else {"public": plan.planned_on_public}),
        "reading": reading,
        "regions": listing(plan.regions),
        "types": listing(plan.types),
    }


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
    try:
        return plan_from(content, Path(path).absolute().parent)
    except InputError as error:
        raise InputError(f"{os.fspath(path)}: {error.marked}") from None


def plan_from(content: dict[str, Any], folder: Path) -> Plan:
    if "version" not in content:
        raise InputError("it has no 'version', so it is not a whole plan. Make one with `slicewise plan`.")
    if type(version := content.pop("version")) is not int or not 1 <= version <= VERSION:
        newer = type(version) is int and version > VERSION
        fix = "Upgrade Slicewise." if newer else f"Write version = {VERSION}."
        raise InputError(f"its version is {version!r}, and this Slicewise reads plans up to version {VERSION}. {fix}")
    _check_keys(content, "the plan", _REQUIRED, _OPTIONAL)
    types = _listing(content["types"], "type", "catch_all")
    if version == 1 and (types.catch_all or content.keys() & {"public", "every", "publisher", "description"}):
        raise InputError(
            "a plan of version 1 has no 'public', 'catch_all', 'every', 'publisher' or 'description'. "
            f"Write version = {VERSION}."
        )

    def wording(key: str) -> str:
        return _text(key, content[key]) if content.get(key, "") != "" else ""

    def located(key: str, value: Any) -> str:
        return os.path.normpath(folder / at_home(_text(key, value)))

    reading = content["reading"]
    _check_keys(reading, "[reading]", (), READING_OPTIONS)
    for key, value in reading.items():
        if isinstance(value, str):
            _text(key, value)
    reading |= {key: located(key, value) for key, value in reading.items() if names_file(key, value)}
    for key in ("epsilon", "max_records"):
        if type(content[key]) not in (int, float) or not 0 < content[key] < 1e18:
            raise InputError(f"{key!r} must be a number above 0, without quotes, not {content[key]!r}.")
    options = DataOptions(**reading)
    if version == 1:
        literal = ((text, Condition.parse(text)) for text in options.where)
        where = (text if own.without_patterns() == own else own.without_patterns().text for text, own in literal)
        options = replace(options, where=tuple(where))
    return Plan(
        reading=options,
        regions=_listing(content["regions"], "region"),
        types=types,
        period=_text("period", content["period"]).lower(),
        mechanism=_text("mechanism", content["mechanism"]).lower(),
        epsilon=content["epsilon"],
        max_records=content["max_records"],
        planned_on=_labels("planned_on", content["planned_on"]),
        title=wording("title"),
        publisher=wording("publisher"),
        description=wording("description"),
        every=wording("every").lower() or None,
        public_data=located("public_data", content["public_data"]) if "public_data" in content else None,
        periods=_labels("periods", content.get("periods", [])),
        planned_on_public=_public(content) if version > 1 else None,
    )


def _public(content: dict[str, Any]) -> bool | None:
    answer = content.get("public")
    if answer is None and content["planned_on"]:
        raise InputError(
            "it does not say whether the data of 'planned_on' is public. Add public = false under that line, or "
            "public = true if anyone may see that data."
        )
    if answer is not None and not isinstance(answer, bool):
        raise InputError(f"'public' must be true or false, without quotes, not {answer!r}.")
    return answer


def _check_keys(table: Any, place: str, required: tuple[str, ...], optional: tuple[str, ...]) -> None:
    if not isinstance(table, dict):
        raise InputError(f"{place} must be a table of keys and values, not {table!r}.")
    if unknown := [key for key in table if key not in required + optional]:
        raise InputError(f"{unknown[0]!r} is not a key of {place}. Its keys are: {', '.join(required + optional)}.")
    if missing := [key for key in required if key not in table]:
        raise InputError(f"{place} has no {missing[0]!r}. Add it, or make the plan again with `slicewise plan`.")


def _text(key: str, value: Any) -> str:
    if not isinstance(value, str) or not canonical(value):
        raise InputError(f"{key!r} must be text in quotes, not {value!r}.")
    return value.strip()


def _label(key: str, value: Any) -> str:
    return canonical(_text(key, str(value) if type(value) is int else value))


def _labels(key: str, values: Any) -> tuple[str, ...]:
    if not isinstance(values, list):
        raise InputError(f"{key!r} must be a list in square brackets, not {values!r}.")
    return tuple(_label(key, value) for value in values)


def _listing(table: Any, noun: str, *other_keys: str) -> Listing:
    place = f"[{noun}s]"
    _check_keys(table, place, ("list",), ("noun", "group_noun", *other_keys))
    if not isinstance(table["list"], list):
        raise InputError(f"'list' of {place} must be a list in square brackets, not {table['list']!r}.")
    entries = []
    for number, item in enumerate(table["list"], 1):
        entry = item if isinstance(item, dict) else {"label": item}
        try:
            _check_keys(entry, "an entry", ("label",), tuple(part.name for part in fields(Entry))[1:])
            entries.append(Entry(**{key: _label(key, value) for key, value in entry.items()}))
        except InputError as error:
            raise InputError(f"entry {number} of {place}: {error.marked}") from None
    group_noun = _text("group_noun", table["group_noun"]) if "group_noun" in table else ""
    catch_all = _label("catch_all", table["catch_all"]) if "catch_all" in table else ""
    return Listing(_text("noun", table.get("noun", noun)), tuple(entries), group_noun, catch_all)
