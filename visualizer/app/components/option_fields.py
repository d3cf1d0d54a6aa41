"""What pages call each data option, and which control it gets. The Data page and every message take it from here."""

from dataclasses import dataclass, fields
from typing import Literal

from visualizer.errors import respelled
from visualizer.model.periods import GRAINS, MONTHS
from visualizer.reading.options import YEAR_STARTS, DataOptions
from visualizer.wording import capital
from visualizer.workspace.upload_names import without_upload_folders

MAIN = "main"
_ROWS, _COUNTS, _PLACES, _WRITING = "Which rows and columns", "Counts", "Places", "How the files are written"
RARE_GROUPS = (_ROWS, _COUNTS, _PLACES, _WRITING)
_METADATA = {item.name: item.metadata for item in fields(DataOptions)}


@dataclass(frozen=True)
class OptionField:
    """`hint` is a text's example, a file's explanation, or what it means to choose nothing.

    A "role" has no control of its own: it is chosen beside a column.
    """

    label: str
    control: Literal["file", "files", "file or field", "role", "column", "columns", "choice", "text"]
    group: str
    hint: str
    choices: tuple[tuple[str, str], ...] = ()


_GRAINS = tuple((grain, capital(grain)) for grain in GRAINS)
_RUNNING = (("yes", "Yes"), ("no", "No"), *zip(YEAR_STARTS, (f"Yes, from each {name}" for name in MONTHS), strict=True))
_WITHHELD = (("zero", "Read as 0"), ("middle", "Read as the middle of the range"))
_MARKS = (("point", "Point: 1,234.5"), ("comma", "Comma: 1.234,5"))
FIELDS = {
    "truth": OptionField("Ground truth", "files", MAIN, "Records or counts: CSV, xlsx, Parquet, .zip or .gz"),
    "submissions": OptionField("Submissions", "files", MAIN, "The privatized data, or the folder of a release"),
    "boundaries": OptionField("Boundaries", "files", MAIN, "Optional: GeoJSON, shapefile, KML and more"),
    "codebook": OptionField("Codebook", "file", "", "The challenge's parameters.json"),
    "labels": OptionField("Labels", "file", "", "A table of names for the codes in your columns"),
    "facts": OptionField("Facts", "file", "", "A table by region, such as population or poverty, for Counts"),
    "aliases": OptionField("Name pairs", "file", "", "Two columns: the name in your data, and on the map"),
    "group_regions": OptionField("Groups of regions", "file or field", _PLACES, "Two columns: a region, and its group"),
    "group_types": OptionField("Groups of types", "file", "", "Two columns: a record type, and its group"),
    "plan": OptionField("Plan", "file", "", "For a release's counts that come without their folder"),
    "public_data": OptionField("Public data", "files", "", "An earlier, public year, for the Benchmark page"),
    "region": OptionField("Region", "role", MAIN, "", (("none", "None"),)),
    "time": OptionField("Time", "role", MAIN, ""),
    "period": OptionField("Group time by", "choice", MAIN, "Automatic", _GRAINS),
    "type": OptionField("Record type", "role", MAIN, ""),
    "count": OptionField("Count", "role", MAIN, "", (("none", "One record a row"),)),
    "where": OptionField("Keep rows where", "text", _ROWS, "such as SEX=F; AGE!=Total"),
    "since": OptionField("First period", "text", _ROWS, "such as 2020-01"),
    "until": OptionField("Last period", "text", _ROWS, "such as 2020-12"),
    "columns": OptionField("Columns that are types", "text", _ROWS, "such as owner*,renter"),
    "bin": OptionField("Bins", "text", _ROWS, "such as AGE=5; PAY=0,900"),
    "person": OptionField("Person", "role", MAIN, ""),
    "submission_count": OptionField("Submission's count", "column", _COUNTS, "As in the ground truth"),
    "suffixes": OptionField("Endings of the two sides", "text", _COUNTS, "such as _true,_published"),
    "suppressed": OptionField("Withheld counts", "choice", _COUNTS, "Ask", _WITHHELD),
    "clip_negatives": OptionField("Negative counts", "choice", _COUNTS, "Refuse the file", (("yes", "Read as 0"),)),
    "keep_sums": OptionField("Sums of other rows", "choice", _COUNTS, "Leave them out", (("yes", "Keep them"),)),
    "running_totals": OptionField("Running totals", "choice", _COUNTS, "Ask", _RUNNING),
    "rescale": OptionField("Submission's size", "choice", _COUNTS, "As it is", (("yes", "Scale to the true total"),)),
    "stated_epsilon": OptionField("Stated epsilon", "text", _COUNTS, "such as 1.5"),
    "region_name": OptionField("Region names", "text", _PLACES, "a column or a shapes' field"),
    "boundary_key": OptionField("Field of the shapes", "text", _PLACES, "found by matching"),
    "layer": OptionField("Layer of the boundaries", "text", _PLACES, "found by matching"),
    "point": OptionField("Coordinate columns", "columns", _PLACES, "Longitude, then latitude"),
    "crs": OptionField("Coordinate system", "text", _PLACES, "such as EPSG:32610"),
    "date_format": OptionField("Date format", "text", _WRITING, "such as %d/%m/%Y"),
    "time_zone": OptionField("Time zone", "text", _WRITING, "such as Europe/Paris"),
    "decimal": OptionField("Decimal mark", "choice", _WRITING, "Automatic", _MARKS),
    "encoding": OptionField("Text encoding", "text", _WRITING, "guessed"),
    "separator": OptionField("Separator", "text", _WRITING, "such as semicolon"),
    "header_row": OptionField("Header row", "text", _WRITING, "such as 3"),
    "sheet": OptionField("Workbook sheet", "text", _WRITING, "the only table"),
    "accept": OptionField("Checks to pass over", "text", _WRITING, "such as duplicate"),
}
_OTHER_CONTROLS = {"allocate": "Amount", "max_records": "Records a person", "epsilon": "Epsilons"}
_PLACEHOLDERS = {"COL", "COLUMN", "FILE", "NAME", *(about["metavar"] for about in _METADATA.values())}


def about(name: str) -> str:
    return in_page_words(_METADATA[name]["help"])


def in_page_words(message: str) -> str:
    """A message that names controls in place of flags, and uploads as the user calls them."""
    return respelled(without_upload_folders(message), _as_control)


def _as_control(name: str, value: str | bool | None) -> str:
    field = FIELDS.get(name)
    label = field.label if field else _OTHER_CONTROLS.get(name, capital(name.replace("_", " ")))
    if value is None or value in _PLACEHOLDERS:
        return f"“{label}”"
    choice = "yes" if value is True else str(value)
    return f"“{label}: {dict(field.choices if field else ()).get(choice, choice)}”"
