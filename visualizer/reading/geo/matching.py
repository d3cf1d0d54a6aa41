"""Which shapes belong to each region."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from visualizer.model.axes import Axis
from visualizer.questions import Choice, Question
from visualizer.reading.cells.labels import Match, match_labels
from visualizer.reading.geo.boundaries import Boundaries
from visualizer.reading.geo.fields import Fields, are_codes, likeliest_key
from visualizer.reading.geo.layers import Layer
from visualizer.wording import examples

Aliases = Mapping[str, str] | None

# The Census Bureau's tables put the summary level before a GEOID, as in 1400000US25025000100. Its maps mostly do not.
_CENSUS_LEVEL = re.compile(r"^\d{3}(\w{2}){1,2}US(?=\w)")


@dataclass(frozen=True)
class ShapeMatch:
    """`match` pairs the regions with `targets`, the values of a field of `layer`. `features` has each one's shapes."""

    boundaries: Boundaries
    layer: Layer
    title: str
    targets: list[str]
    match: Match
    features: dict[str, list[int]]

    @property
    def key(self) -> str:
        return self.boundaries.key(self.layer, self.title)

    @property
    def other_fields(self) -> Fields:
        return {title: labels for title, labels in self.layer.fields.items() if title != self.title}

    @property
    def placing(self) -> list[list[int]]:
        """Each region's shapes."""
        return [self.features[self.targets[at]] if at >= 0 else [] for at in self.match.positions]

    def of_regions(self, field: str, flag: str = "") -> list[str]:
        """Each region's value in the field that `flag` named, or '' when it has no shape or its shapes disagree."""
        _, title = replace(self.boundaries, layers=[self.layer]).field(field, flag)
        found = [{self.layer.fields[title][index] for index in own} - {""} for own in self.placing]
        return [own.pop() if len(own) == 1 else "" for own in found]


def match_shapes(boundaries: Boundaries, regions: Axis, key: str | None = None, aliases: Aliases = None) -> ShapeMatch:
    """Match by the field that gives most regions a shape of their own. Ask if several do, with different shapes."""
    likeliest = [(layer, likeliest_key(layer.fields)) for layer in boundaries.layers]
    fields = dict.fromkeys([*likeliest, *((layer, title) for layer in boundaries.layers for title in layer.fields)])
    # The file's two columns may stand either way round.
    aliases = aliases and {name: label for label, name in aliases.items()} | dict(aliases)
    most, equals = -1.0, list[ShapeMatch]()
    for labels, weight in _spellings(regions):
        earlier = most
        for layer, title in [boundaries.field(key)] if key else fields:
            found = _by_field(boundaries, layer, title, labels, aliases)
            merit = len(set(found.match.positions) - {-1}) * weight * (0.1 if title == layer.row_numbers else 1)
            if merit > most:
                most, equals = merit, [found]
            elif merit == most > earlier:
                equals.append(found)
    best, *others = equals
    differ = any(other.layer is not best.layer or other.placing != best.placing for other in others)
    if differ and best.match.found * 2 > len(regions):
        raise Question(
            f"{boundaries.name}: several fields fit the {regions.nouns} equally, and give them different shapes. "
            "Which is meant?",
            [Choice({"boundary_key": one.key}, f"it has {examples(one.targets, 3)}") for one in equals],
        )
    return best


def _spellings(regions: Axis) -> list[tuple[tuple[str, ...], float]]:
    """Long codes go first, since places share names. Short ones count half: row numbers can pass for them."""
    weights = {labels: 0.5 if are_codes(labels) else 1.0 for labels in (regions.labels, regions.codes)}
    weights[regions.names] = 1.0
    long_codes = [
        labels for labels in weights if are_codes(labels) and not all(re.fullmatch(r"\d{1,3}", code) for code in labels)
    ]
    order = dict.fromkeys([*long_codes, regions.names, *weights])
    return [(labels, 1.0 if labels in long_codes else weights[labels]) for labels in order]


def _by_field(boundaries: Boundaries, layer: Layer, title: str, labels: Sequence[str], aliases: Aliases) -> ShapeMatch:
    features: dict[str, list[int]] = defaultdict(list)
    for index, label in enumerate(layer.fields[title]):
        features[label].append(index)
    targets = list(filter(None, features))
    match = match_labels(labels, targets, aliases)
    ours, theirs = ([_CENSUS_LEVEL.sub("", label) for label in side] for side in (labels, targets))
    if (ours == list(labels)) != (theirs == targets):
        bare = match_labels(ours, theirs)
        positions = [own if own >= 0 else other for own, other in zip(match.positions, bare.positions, strict=True)]
        match = Match(positions, list(dict.fromkeys(match.forgiven + bare.forgiven)))
    return ShapeMatch(boundaries, layer, title, targets, match, features)
