"""Reading a ground truth, its submissions and its map into an `OpenDataset`."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from visualizer.cluster import Scheduler
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.model.atlas import Atlas
from visualizer.model.facts import NO_FACTS
from visualizer.reading.loader import Loader, by_name, short_name
from visualizer.reading.options import DataOptions
from visualizer.reading.tables.changes import unchanged
from visualizer.reading.tables.formats import Data
from visualizer.workspace.dataset import OpenDataset, origins_of_options
from visualizer.workspace.origin import read_with_origin
from visualizer.workspace.releases import with_releases
from visualizer.workspace.upload_names import PARTS


def open_dataset(
    truth: Data,
    submissions: Sequence[Data] | Mapping[str, Data],
    options: DataOptions,
    parameters: Parameters,
    *,
    with_map: bool = True,
    with_origins: bool = True,
    scheduler: Scheduler | None = None,
    for_views: bool = False,
) -> OpenDataset:
    """Read every file. Work that only scores can spare itself the map, and the checksums of the origins.

    The result is grouped as the options ask. `for_views` leaves it as read, perhaps with submissions of less
    detail, and then only what `viewed` or `regroup` gives can be scored.
    """
    files = submissions if isinstance(submissions, Mapping) else by_name(submissions)
    options, brought = with_releases(options, truth, files.values())
    with unchanged(list(options.files().values()), options.accept) as changes:
        read = partial(Loader.read, truth, options, scheduler)
        loader, origin = read_with_origin(read, truth, options.accept, wanted=with_origins)
        atlas, facts = Atlas(), NO_FACTS
        # The readers of maps, groups and facts take a while to load, and `score` seldom needs one.
        if with_map or options.files() or options.group_regions:
            from visualizer.reading.facts import read_facts
            from visualizer.workspace.map_attaching import attach_map

            loader, atlas = attach_map(loader, drawn=with_map)
            facts = read_facts(loader)
        option_files = origins_of_options(loader.options) if with_origins else {}
    # Repairs need a file's own counts, which --period would add up.
    loader = replace(loader, by_month=with_map and options.period in ("quarter", "year") and not options.plan)
    if changes:
        loader, option_files = replace(loader, group_notices=(*loader.group_notices, *changes)), {}
    named = isinstance(truth, str | os.PathLike) and short_name(truth) != PARTS
    dataset = OpenDataset(
        short_name(truth) if named else "Ground truth", loader.truth, (), atlas, loader, parameters, origin
    )
    dataset = replace(dataset, option_files=option_files, brought=brought, facts_as_read=facts).with_files(
        files, for_views=for_views, with_origins=with_origins
    )
    return dataset if for_views else dataset.regroup(loader.grouping)


def sample_dataset(options: DataOptions, parameters: Parameters) -> OpenDataset:
    from visualizer.examples.sample import sample_submissions, sample_truth
    from visualizer.examples.sample_groups import sample_groups
    from visualizer.reading.facts import read_facts
    from visualizer.workspace.map_attaching import attach_map

    loader, atlas = attach_map(Loader(sample_truth(), options))
    submissions = tuple(sample_submissions(loader.truth))
    return OpenDataset(
        "Baltimore sample",
        loader.truth,
        submissions,
        atlas,
        loader,
        parameters,
        simulated=True,
        offered=sample_groups(),
        facts_as_read=read_facts(loader),
    )
