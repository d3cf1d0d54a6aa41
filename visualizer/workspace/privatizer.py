"""Reading the files that a mechanism runs on."""

from dataclasses import replace

from visualizer.mechanisms.privatizing import Privatizer
from visualizer.model.grouping import Grouping
from visualizer.model.regrouping import Regrouper
from visualizer.reading.loader import Loader
from visualizer.reading.options import DataOptions
from visualizer.reading.public import read_public
from visualizer.reading.tables.formats import Data
from visualizer.workspace.map_attaching import attach_map


def read_privatizer(
    truth: Data, options: DataOptions, max_records: int, public_data: Data | None
) -> tuple[Privatizer, Loader]:
    loader = attach_map(Loader.read(truth, options), drawn=False)[0]
    public, notices, reading = (None, [], None) if public_data is None else read_public(public_data, loader)
    counted = loader.truth
    if loader.grouping != Grouping():
        regrouper = Regrouper(counted, loader.grouping)
        counted = replace(regrouper.truth, notices=(*counted.notices, *loader.group_notices))
        public = None if public is None else regrouper.by_region_and_type(public)
    return Privatizer(counted, max_records, public, notices, reading), loader


def label_notices(loader: Loader) -> list[str]:
    """Says which labels of a submission come from the records, and so get no noise. It names none of them."""
    layout = loader.layout
    if not loader.truth.fixed:
        seen, fix = "regions, periods and types", "A `--codebook` fixes them in advance."
    elif layout and not layout.wide and (layout.bins or layout.time_as_type or len(layout.types) > 1):
        seen = "types"
        fix = (
            "A codebook cannot list bins, times or several columns as types. Put each record's type in one column, "
            "and list its values in the codebook."
        )
    else:
        return []
    return [
        f"The submission's {seen} are those seen in the ground truth, so one person's record can add one, "
        f"and no noise hides that. {fix}"
    ]
