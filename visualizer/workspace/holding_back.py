"""The dataset that a search sees: what a plan may list, and a catch-all for the other types."""

import glob
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from visualizer.errors import InputError
from visualizer.model.axes import Axis
from visualizer.model.counts import GroundTruth
from visualizer.model.grouping import Grouping, Pairs, group_periods
from visualizer.model.periods import WHOLE
from visualizer.planning.held_back import FEWEST_PEOPLE, HeldBack, Sieve, Sifted
from visualizer.planning.relisting import relisted_table, with_catch_all, with_places
from visualizer.planning.search import check_has_records
from visualizer.reading.cells.labels import canonical, column_key, match_labels
from visualizer.reading.plans.pins import planned_reading
from visualizer.reading.plans.plan import catch_all_label
from visualizer.wording import counted, examples, quoted
from visualizer.workspace.dataset import OpenDataset
from visualizer.workspace.public_lists import PublicLists, with_whole_lists

_MERGED_AREA = re.compile(r"(.*) and \d+ more")


@dataclass(frozen=True)
class Disclosure:
    """What the user has said may be published: all labels, since the data is `public`, or those to `include`."""

    public: bool = False
    include: tuple[str, ...] = ()


def hold_back(
    dataset: OpenDataset, said: Disclosure, max_records: int, every: str | None = None
) -> tuple[OpenDataset, HeldBack]:
    """`dataset` is as it was read. What comes back has no label that a plan must not have."""
    truth, lists = dataset.truth, PublicLists(dataset)
    check_has_records(truth)
    axes = {"region": truth.regions, "type": truth.types, "period": truth.periods}
    column = _names_column(dataset)
    asked = [text for text in said.include if not column or column_key(text) != column_key(column)]
    added = _added(truth.name, asked, axes)
    # In a series, one person may have the most records in every step.
    steps = group_periods(truth.periods, every or WHOLE).group_of[truth.period_of[truth.totals > 0]]
    each, whole = max_records * len(np.unique(steps)), dict[str, set[str]](region=set(), type=set())
    if said.public:
        regions, types, periods = (Sifted.keeping(np.ones(len(axis), bool)) for axis in axes.values())
    else:
        public = {"region": lists.in_codebook("region"), "type": lists.in_codebook("type"), "period": lists.periods}
        sieve = Sieve(truth, each, {kind: added[kind] | public[kind] for kind in axes})
        periods = _some(sieve.periods(), truth, truth.periods, each)
        truth = with_places(truth, "periods", periods)
        dataset = replace(dataset, truth=truth, loader=replace(dataset.loader, truth=truth))
        dataset, whole = with_whole_lists(dataset, replace(sieve, truth=truth))
        truth, lists = dataset.truth, PublicLists(dataset)
        sieve = Sieve(truth, each, {kind: {*sieve.allowed[kind], *whole[kind]} for kind in whole})
        regions = _some(sieve.labels("region", truth.regions), truth, truth.regions, each)
        types = _some(sieve.labels("type", truth.types), truth, truth.types, each)
    catch_all, types = _catch_all(dataset, types)
    _check_columns(dataset, types)
    table = truth.by_region_and_type()
    share = 1 - table[np.ix_(regions.place_of >= 0, types.place_of >= 0)].sum() / table.sum()

    truth = with_places(truth, "regions", regions)
    truth = with_catch_all(truth, types, catch_all) if catch_all else truth
    if not truth.totals.any():
        raise InputError(f"{truth.name}: no region that a plan may list has records. Check the regions' labels.")
    names = truth.regions.names
    if column and not said.public and len(asked) == len(said.include):
        truth = replace(truth, regions=_with_names_of(truth.regions, lists.region_names))
    rare = (*regions.rare, *types.rare, *periods.rare)
    unnamed = column if truth.regions.names != names else ""
    held = HeldBack(said.public, rare, unnamed, float(share), catch_all, each, _unseen(truth, whole))
    if prior := dataset.public:
        counts = relisted_table(prior.counts, regions, types if catch_all else None)
        dataset = replace(dataset, public=replace(prior, counts=counts))
    return _with_truth(dataset, truth, held), held


def _unseen(truth: GroundTruth, whole: dict[str, set[str]]) -> tuple[str, ...]:
    table = truth.by_region_and_type()
    return tuple(
        name
        for kind, axis, records in (
            ("region", truth.regions, table.sum(axis=1)),
            ("type", truth.types, table.sum(axis=0)),
        )
        for label, name, number in zip(axis.labels, axis.names, records, strict=True)
        if not number and label in whole[kind]
    )


def _names_column(dataset: OpenDataset) -> str:
    """A region's name is read from one of its rows, so it may be what was typed for one person."""
    layout = dataset.loader.layout
    return "".join(layout.titles(layout.region_name)) if layout else ""


def _with_names_of(regions: Axis, named: set[str]) -> Axis:
    names = tuple(name if label in named else label for label, name in zip(regions.labels, regions.names, strict=True))
    return regions if names == regions.names else Axis(regions.noun, regions.labels, names, regions.codes)


def _added(file: str, include: Sequence[str], axes: dict[str, Axis]) -> dict[str, set[str]]:
    """By kind, the labels that the user named. 'type=7' tells a type from the region 7."""
    added: dict[str, set[str]] = {kind: set() for kind in axes}
    for text in include:
        kind, _, rest = text.partition("=")
        wanted, kinds = (rest, [kind]) if kind in axes and rest else (text, list(axes))
        found = {kind: label for kind in kinds if (label := _label_meant(canonical(wanted), axes[kind]))}
        if not found:
            raise InputError(
                f"{file}: `--include` names {quoted(text)}, which is no region, type or period of what planning reads. "
                "Check the spelling. A label that has no records yet can be written into the plan by hand."
            )
        if len(found) > 1:
            one, other, *_ = found
            raise InputError(
                f"{file}: {quoted(text)} is a {one} and a {other}. Give `--include {quoted(f'{one}={text}')}` or "
                f"{quoted(f'{other}={text}')}."
            )
        for kind, label in found.items():
            added[kind].add(label)
    return added


def _label_meant(text: str, axis: Axis) -> str | None:
    places = (match_labels([text], side).positions[0] for side in (axis.labels, axis.names))
    return next((axis.labels[at] for at in places if at >= 0), None)


def _some(sifted: Sifted, truth: GroundTruth, axis: Axis, max_records: int) -> Sifted:
    if sifted.kept:
        return sifted
    enough, way = f"{FEWEST_PEOPLE} people", ""
    if truth.people is None:
        enough = f"{FEWEST_PEOPLE * max_records:,} records ({enough} with {counted(max_records, 'record')} each)"
        way = " If people have fewer records, lower `--max-records`, or name their column with `--person`."
    raise InputError(
        f"{truth.name}: a plan is published, and it could list no {axis.noun} of this data, since none is on a public "
        f"list or has {enough}. If the data is public, say so with `--public`. If not, give the boundaries or a labels "
        f"file, or name those that anyone may know with `--include`.{way}"
    )


def _check_columns(dataset: OpenDataset, types: Sifted) -> None:
    """The plan for wide counts may have to name each column that is read, and so would name a rare one."""
    named = set(map(column_key, planned_reading(dataset.loader.options_for_a_plan(), dataset.loader.layout).columns))
    if rare := [item.label for item in types.rare if column_key(glob.escape(item.label)) in named]:
        raise InputError(
            f"{dataset.truth.name}: the plan would have to name {examples(rare)} among the columns to read, and too "
            "few people have that to publish it. Name only the other types with `--columns`, or add it with "
            "`--include` if anyone may know of it. If all of the data is public, say so with `--public`."
        )


def _catch_all(dataset: OpenDataset, types: Sifted) -> tuple[str, Sifted]:
    """Data that was read by a plan has its catch-all already. That is no type to list, or to hold back."""
    axis, plan = dataset.truth.types, dataset.loader.plan
    if axis.labels == (WHOLE,):
        return "", types
    if not (plan and (label := plan.types.catch_all)):
        groups = [group for _, group in dataset.loader.grouping.types]
        return catch_all_label(list(dict.fromkeys([*axis.labels, *axis.names, *groups]))), types
    stays = np.isin(np.arange(len(axis)), types.kept) & (np.array(axis.labels) != label)
    return label, Sifted.keeping(stays, tuple(rare for rare in types.rare if rare.label != label))


def _with_truth(dataset: OpenDataset, truth: GroundTruth, held: HeldBack) -> OpenDataset:
    read, loader = dataset.truth.regions, dataset.loader
    dataset = replace(dataset, truth=truth, loader=replace(loader, truth=truth))
    if truth.regions is not read:
        # The map is matched again, and the groups are not: their tables may name only what was held back.
        mapped = dataset.with_map(replace(loader.options, group_regions=None, group_types=None))
        dataset = replace(mapped, loader=replace(loader, truth=mapped.truth))
    asked = _without_rare_names(loader.grouping, held)
    asked = replace(asked, regions=_respelt(asked.regions, truth.regions), types=_respelt(asked.types, truth.types))
    return replace(dataset, loader=replace(dataset.loader, grouping=asked))


def _respelt(pairs: Pairs, axis: Axis) -> Pairs:
    """A table of groups may have matched a rare spelling. Its group goes to the label that is listed for that."""
    groups = dict(pairs)
    for member, label in match_labels(list(groups), axis.labels).forgiven:
        groups.setdefault(label, groups.pop(member))
    return tuple(groups.items())


def _without_rare_names(asked: Grouping, held: HeldBack) -> Grouping:
    """An earlier plan may have named a merged area after a region that is now held back."""
    hidden = {text for rare in held.of_kind("region") for text in (rare.label, rare.name)}
    pairs = [pair for pair in asked.regions if not ((area := _MERGED_AREA.fullmatch(pair[1])) and area[1] in hidden)]
    return replace(asked, regions=tuple(pairs))
