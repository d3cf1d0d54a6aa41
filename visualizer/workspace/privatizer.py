"""Reading the files that a mechanism runs on."""

from visualizer.mechanisms.privatizing import Privatizer
from visualizer.reading.loader import Loader
from visualizer.reading.options import DataOptions
from visualizer.reading.public import read_public
from visualizer.reading.tables.formats import Data


def read_privatizer(
    truth: Data, options: DataOptions, max_records: int, public_data: Data | None
) -> tuple[Privatizer, Loader]:
    loader = Loader.read(truth, options)
    public, notices, reading = (None, [], None) if public_data is None else read_public(public_data, loader)
    return Privatizer(loader.truth, max_records, public, notices, reading), loader
