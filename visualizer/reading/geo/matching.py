"""Which shapes belong to each region."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from visualizer.model.axes import Axis
from visualizer.reading.cells.labels import Match, match_labels
from visualizer.reading.geo.boundaries import Boundaries
from visualizer.reading.geo.fields import are_codes, likeliest_key

# The Census Bureau's tables put the summary level before a GEOID, as in 1400000US25025000100. Its maps mostly do not.
_CENSUS_LEVEL = re.compile(r"^\d{3}(\w{2}){1,2}US(?=\w)")


@dataclass(frozen=True)
class ShapeMatch:
    """`match` pairs the regions with `targets`, the values of the field `key`. `features` has each value's shapes."""

    key: str
    targets: list[str]
    match: Match
    features: dict[str, list[int]]

    def of_regions(self, values: Sequence[str]) -> list[str]:
        """Each region's value in another field, or '' when it has no shape or its shapes disagree."""
        found = [
            {values[index] for index in self.features[self.targets[position]]} - {""} if position >= 0 else set()
            for position in self.match.positions
        ]
        return [own.pop() if len(own) == 1 else "" for own in found]


def match_shapes(
    boundaries: Boundaries, regions: Axis, key: str | None = None, aliases: Mapping[str, str] | None = None
) -> ShapeMatch:
    """Match by the field that gives most regions a shape of their own."""
    likeliest = likeliest_key(boundaries.fields)
    titles = [boundaries.field(key)] if key else sorted(boundaries.fields, key=lambda title: title != likeliest)
    best: tuple[float, str, list[str], Match] | None = None
    # The file's two columns may stand either way round.
    aliases = aliases and {name: label for label, name in aliases.items()} | dict(aliases)
    for labels, weight in _spellings(regions):
        for title in titles:
            targets = list(dict.fromkeys(filter(None, boundaries.fields[title])))
            match = _match(labels, targets, aliases)
            merit = len(set(match.positions) - {-1}) * weight * (0.1 if title in boundaries.row_numbers else 1)
            if best is None or merit > best[0]:
                best = (merit, title, targets, match)
    assert best is not None
    _, key, targets, match = best
    features: dict[str, list[int]] = defaultdict(list)
    for index, label in enumerate(boundaries.fields[key]):
        features[label].append(index)
    return ShapeMatch(key, targets, match, features)


def _spellings(regions: Axis) -> list[tuple[tuple[str, ...], float]]:
    """Long codes go first, since places share names. Short ones count half: row numbers can pass for them."""
    weights = {labels: 0.5 if are_codes(labels) else 1.0 for labels in (regions.labels, regions.codes)}
    weights[regions.names] = 1.0
    long_codes = [
        labels for labels in weights if are_codes(labels) and not all(re.fullmatch(r"\d{1,3}", code) for code in labels)
    ]
    order = dict.fromkeys([*long_codes, regions.names, *weights])
    return [(labels, 1.0 if labels in long_codes else weights[labels]) for labels in order]


def _match(labels: Sequence[str], targets: list[str], aliases: Mapping[str, str] | None) -> Match:
    match = match_labels(labels, targets, aliases)
    ours, theirs = ([_CENSUS_LEVEL.sub("", label) for label in side] for side in (labels, targets))
    if (ours == list(labels)) == (theirs == targets):
        return match
    bare = match_labels(ours, theirs)
    positions = [own if own >= 0 else other for own, other in zip(match.positions, bare.positions, strict=True)]
    return Match(positions, list(dict.fromkeys(match.forgiven + bare.forgiven)))
