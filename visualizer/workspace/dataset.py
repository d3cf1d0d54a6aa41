"""A ground truth with its submissions and its map."""

import os
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from visualizer.metric.counts import GroundTruth, Submission
from visualizer.metric.parameters import Parameters
from visualizer.reading import baltimore
from visualizer.reading.atlas import Atlas
from visualizer.reading.formats import Data
from visualizer.reading.loader import Loader, short_name
from visualizer.reading.options import DataOptions
from visualizer.resources import GEODATA


@dataclass(frozen=True, eq=False)
class Dataset:
    """`loader` reads further submissions. `files` has the path of each submission that came from one."""

    title: str
    loader: Loader = field(repr=False)
    submissions: tuple[Submission, ...] = field(repr=False)
    atlas: Atlas = field(repr=False)
    parameters: Parameters = field(default_factory=Parameters)
    truth_file: str | None = None
    files: dict[str, str] = field(default_factory=dict)
    simulated: bool = False
    map_id: str = field(default_factory=lambda: secrets.token_hex(8), repr=False)

    @property
    def truth(self) -> GroundTruth:
        return self.loader.truth

    @property
    def notices(self) -> list[str]:
        own = (notice for submission in self.submissions for notice in submission.notices)
        return list(dict.fromkeys([*self.truth.notices, *own, *self.atlas.notices]))

    def with_submission(self, submission: Submission, file: str | None = None) -> "Dataset":
        """The dataset with this submission added, or put in the place of its namesake."""
        named = {item.name: item for item in self.submissions} | {submission.name: submission}
        files = {name: path for name, path in self.files.items() if name != submission.name}
        return replace(self, submissions=tuple(named.values()), files=files | ({submission.name: file} if file else {}))

    def without_submission(self, name: str) -> "Dataset":
        kept = tuple(item for item in self.submissions if item.name != name)
        return replace(self, submissions=kept, files={key: path for key, path in self.files.items() if key != name})


def open_dataset(truth: Data, submissions: Sequence[Data], options: DataOptions, parameters: Parameters) -> Dataset:
    loader = Loader.read(truth, options)
    read = loader.submissions(submissions)
    paths = {
        item.name: os.fspath(data) for item, data in zip(read, submissions, strict=True) if isinstance(data, str | Path)
    }
    truth_file = os.fspath(truth) if isinstance(truth, str | Path) else None
    title = short_name(truth) if truth_file else "Ground truth"
    return Dataset(title, loader, tuple(read), find_atlas(loader), parameters, truth_file, paths)


def find_atlas(loader: Loader) -> Atlas:
    """The boundaries that were given; else, for Baltimore, the fetched ones or the built-in approximation."""
    options, regions = loader.options, loader.truth.regions
    if not options.boundaries and not baltimore.is_baltimore(regions):
        return Atlas()
    from visualizer.examples.fetching import BALTIMORE, cached
    from visualizer.reading.aliases import read_aliases
    from visualizer.reading.boundaries import read_boundaries
    from visualizer.reading.mapping import build_atlas

    aliases = read_aliases(options.aliases) if options.aliases else None
    if options.boundaries:
        given = loader.boundaries or read_boundaries(options.boundaries, options.crs)
        return build_atlas(given, regions, options.boundary_key, aliases)
    exact = cached(BALTIMORE, "boundaries")
    built_in = read_boundaries(str(exact[0] if exact else GEODATA / "baltimore-approximate.geojson"))
    atlas = build_atlas(replace(built_in, name="The map of Baltimore", notices=()), regions, "name", aliases)
    return replace(atlas, approximate=not exact)


def sample_dataset(options: DataOptions, parameters: Parameters) -> Dataset:
    from visualizer.examples.sample import sample_submissions, sample_truth

    loader = Loader(sample_truth(), options)
    submissions = tuple(sample_submissions(loader.truth))
    return Dataset("Baltimore sample", loader, submissions, find_atlas(loader), parameters, simulated=True)
