"""Reading files or DataFrames into a `Dataset`."""

from collections.abc import Mapping, Sequence
from typing import Any, Unpack

from visualizer.errors import InputError
from visualizer.inputs import holds_both_sides
from visualizer.library.dataset import Dataset
from visualizer.library.keywords import DATA, JUDGING, METRIC, File, Keywords, ScoringKeywords
from visualizer.library.telling import tell
from visualizer.reading.loader import short_name, unused_name
from visualizer.reading.tables.formats import Data
from visualizer.workspace.loading import open_dataset
from visualizer.workspace.releases import with_releases

Submissions = Data | Mapping[str, Data]


def open(truth: Data, *submissions: Submissions, **keywords: Unpack[ScoringKeywords]) -> Dataset:
    """Read a ground truth, its submissions and its map, once.

    Args:
        truth: A path, a folder, a pattern, a list of paths that make one table, or a DataFrame.
        *submissions: Each is given as the truth is, and is named after its file. A dict names them itself.
        **keywords: The command line's data and metric options, with underscores, such as `region="PUMA"`.

    Returns:
        The dataset, with `score`, `assess`, `query`, `compare`, `tune`, `plan`, `write_report` and `regroup`.

    Raises:
        InputError: A file cannot be read or does not fit, or an argument cannot be used. The message gives the fix.

    The examples in these docstrings use the files of the manual's worked example, and `import visualizer as sw`.
    Those of the methods use this `data`.

    >>> data = sw.open("calls.csv", "noisy.csv", config="town.toml")
    >>> data.names
    ('noisy',)
    """
    return read_dataset(truth, submissions, Keywords.of("open", keywords, DATA | METRIC), with_origins=True)


def read_dataset(
    truth: Data,
    submissions: Sequence[Submissions | None],
    keywords: Keywords,
    *,
    output: File | None = None,
    views: Sequence[str] = (),
    with_origins: bool = False,
    **how: Any,
) -> Dataset:
    """The judging keywords, and an `output` to write later, are checked first. `how` goes to `open_dataset`."""
    options, parameters = keywords.for_opening()
    if keywords.only(JUDGING):
        keywords.assessment_settings()
    given = [item for item in submissions if item is not None]
    named = _named(given or ([truth] if holds_both_sides(options) else []))
    as_read, _ = with_releases(options, truth, named.values())
    inputs = keywords.inputs(as_read, truth, *named.values())
    if output is not None:
        inputs.destination(output)
    lead = options.type if views else None
    if views:
        from visualizer.library.views import with_columns_of

        options = with_columns_of(views, options)
    contents = open_dataset(truth, named, options, parameters, with_origins=with_origins, for_views=bool(views), **how)
    tell(contents.readings, contents.notices)
    return Dataset(contents, inputs, keywords.only(JUDGING), lead=lead)


def _named(submissions: Sequence[Submissions]) -> dict[str, Data]:
    named: dict[str, Data] = {}
    for item in submissions:
        if not isinstance(item, Mapping):
            named[unused_name(short_name(item), list(named))] = item
            continue
        for name, data in item.items():
            if not isinstance(name, str) or not name.strip() or name in named:
                raise InputError(f"{name!r} cannot name a submission. Give each a different name, as text.")
            named[name] = data
    return named
