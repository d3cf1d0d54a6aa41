"""A submission that was published for the groups alone, as `privatize` writes one."""

from collections.abc import Sequence
from dataclasses import replace

from visualizer.model.axes import Axis
from visualizer.model.counts import GroundTruth
from visualizer.model.grouping import Grouping, Pairs, group_labels
from visualizer.model.regrouping import Regrouper
from visualizer.reading.cells.labels import match_axis
from visualizer.reading.counts.tally import Tally
from visualizer.wording import listed


def at_its_level(tally: Tally, truth: GroundTruth, asked: Grouping) -> tuple[Tally, GroundTruth]:
    """The tally with a notice, and the ground truth to lay it out on."""
    level, found = Grouping(), []
    if _are_groups(tally.regions, truth.regions, asked.regions):
        level = Grouping(regions=asked.regions, region_noun=asked.region_noun)
        found.append(truth.regions.nouns)
    if _are_groups(tally.types, truth.types, asked.types):
        level = replace(level, types=asked.types)
        found.append(truth.types.nouns)
    if not found:
        return tally, truth
    notice = f"{tally.name}: it has the groups in place of the {listed(found)}, and was read so."
    coarse = Regrouper(truth, level).truth
    if truth.grouping:
        coarse = replace(coarse, grouping=replace(level, type_columns=truth.grouping.type_columns))
    return replace(tally, notices=[*tally.notices, notice]), coarse


def _are_groups(labels: Sequence[str], members: Axis, pairs: Pairs) -> bool:
    """Numbered groups can pass for a few of the members, so a tie goes to the groups if all of them are there."""
    if not pairs:
        return False
    groups = group_labels(members, dict(pairs)).axis
    as_groups, as_members = (match_axis(labels, axis).found for axis in (groups, members))
    return as_groups > as_members or as_members == as_groups == len(groups) == len(labels) < len(members)
