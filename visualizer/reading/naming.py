"""Names for a ground truth's codes: from a name column, a second header row, or the --labels file."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from visualizer.errors import InputError
from visualizer.model.axes import Axis
from visualizer.model.counts import GroundTruth
from visualizer.reading.cells.labels import column_key, match_labels, told_apart
from visualizer.reading.counts.tally import Tally
from visualizer.reading.options import DataOptions
from visualizer.reading.tables.small_table import label_rows
from visualizer.reading.tables.table import is_empty
from visualizer.wording import examples, quoted

_HEADER = (("column", "variable", "field"), ("code", "value"), ("name", "label", "description"))
_FORM = "Give it the header column,code,name and a row for each code, such as SEX,1,Male."


def read_labels(path: str, encoding: str | None = None, notices: list[str] | None = None) -> dict[str, dict[str, str]]:
    """For each column's key, the name of each code. In a file of two columns, the first title is the column."""
    rows = label_rows(path, encoding, notices)
    for at, (_, header) in enumerate(rows):
        keys = [column_key(title) for title in header]
        places = [next((keys.index(key) for key in known if key in keys), -1) for known in _HEADER]
        if min(places) >= 0:
            entries = [(n, [(cells + [""] * len(header))[place] for place in places]) for n, cells in rows[at + 1 :]]
            break
    else:
        rows = [(number, cells) for number, cells in rows if not is_empty(cells[1:])]
        if not rows or not is_empty(rows[0][1][2:]):
            raise InputError(f"{path}: this is no table of labels. {_FORM}")
        entries = [(number, [rows[0][1][0], *cells[:2]]) for number, cells in rows[1:]]
    names: dict[str, dict[str, str]] = defaultdict(dict)
    for number, (column, code, name) in entries:
        if not (column and code and name):
            raise InputError(f"{path}, row {number}: write a column, a code and its name.")
        if names[column_key(column)].setdefault(code, name) != name:
            raise InputError(f"{path}, row {number}: {quoted(code)} already has another name. Keep one.")
    return dict(names)


def with_names(truth: GroundTruth, tally: Tally, options: DataOptions) -> GroundTruth:
    """What the user named comes first, then a codebook, then what the table offers."""
    regions, types, notices = truth.regions, truth.types, list[str]()
    if options.region_name or regions.names == regions.labels:
        regions = _named(regions, tally.region_names)
    if not tally.layout.types and types.names == types.labels:
        types = _named(types, tally.descriptions)
    if options.labels:
        labels = read_labels(options.labels, options.encoding, notices)

        def names_for(title: str, role: str) -> dict[str, str]:
            return labels.get(column_key(title)) or labels.get(role) or {}

        columns = {title: types.column_values[title] for title in types.column_values if len(types.column_values) > 1}
        region_title = "".join(tally.layout.titles(tally.layout.region)) or "region"
        given = [(region_title, regions.labels, names_for(region_title, "region"))]
        given += [(title, values, names_for(title, "")) for title, values in columns.items()]
        if not columns:
            title = next(iter(types.column_values), "type")
            given.append((title, types.labels, names_for(title, "type")))
        fitted = [_fitted(codes, names) for _, codes, names in given]
        if not any(fitted):
            raise InputError(
                f"{options.labels}: it names no code of {examples([title for title, _, _ in given])} in "
                f"{truth.name}. {_FORM}"
            )
        for (title, codes, names), found in zip(given, fitted, strict=True):
            if names and (missing := [code for code in dict.fromkeys(codes) if code not in found]):
                notices.append(f"{options.labels}: it has no name for {examples(missing)} in {quoted(title)}.")
        if strangers := sorted(labels.keys() - {"region", "type", *map(column_key, tally.layout.header)}):
            notices.append(f"{options.labels}: {truth.name} has no column {examples(strangers)} to give names to.")
        regions = _named(regions, fitted[0])
        # The names of codes that the ground truth lacks are kept too, since a submission may have them.
        value_names = {title: names | found for (title, _, names), found in zip(given[1:], fitted[1:], strict=True)}
        types = replace(types, value_names=value_names)
        types = replace(types, names=types.names_of(types.labels)) if columns else _named(types, fitted[1])
    return replace(truth, regions=regions, types=types, notices=(*truth.notices, *notices))


def _fitted(codes: tuple[str, ...], names: Mapping[str, str]) -> dict[str, str]:
    """The names under the data's own spelling of the codes."""
    if not names:
        return {}
    distinct, given = list(dict.fromkeys(codes)), list(names.values())
    places = match_labels(distinct, list(names)).positions
    return {code: given[at] for code, at in zip(distinct, places, strict=True) if at >= 0}


def _named(axis: Axis, names: Mapping[str, str]) -> Axis:
    if not (found := _fitted(axis.labels, names)):
        return axis
    plain = [found.get(label) or name for label, name in zip(axis.labels, axis.names, strict=True)]
    return replace(axis, names=told_apart(plain, axis.labels))
