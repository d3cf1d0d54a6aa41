"""The ways to look at one open dataset: other record types, longer periods, merged regions."""

from dataclasses import dataclass, replace
from itertools import combinations

from visualizer.model.counts import GroundTruth
from visualizer.model.grouping import Grouping, keep_type_columns, longer_periods
from visualizer.model.periods import WHOLE
from visualizer.reading.cells.labels import column_key
from visualizer.reading.options import join_list, split_list
from visualizer.wording import capital, plural

# What a view's `types` and `level` say for the data as it was read, where the options ask for groups.
UNGROUPED = "ungrouped"
# What they say for the groups that a dataset offers, where the options ask for none.
GROUPED = "grouped"
_MOST_COLUMNS_TO_PAIR = 5


@dataclass(frozen=True)
class View:
    """A choice on each axis, as the URL spells it. An empty one is what the options ask for."""

    types: str = ""
    grain: str = ""
    level: str = ""

    def grouping(self, truth: GroundTruth, asked: Grouping, offered: Grouping) -> Grouping:
        grouping = replace(asked, period=self.grain or None)
        if self.level == GROUPED:
            grouping = replace(grouping, regions=offered.regions, region_noun=offered.region_noun)
        elif self.level:
            grouping = replace(grouping, regions=(), region_noun="")
        if self.types == GROUPED and offered.types:
            grouping = replace(grouping, types=offered.types)
        elif self.types:
            columns = () if self.types == UNGROUPED else type_columns(truth, self.types)
            grouping = replace(grouping, types=(), type_columns=columns)
        return grouping


def type_columns(truth: GroundTruth, typed: str) -> tuple[str, ...]:
    """The columns of a view such as 'sex,edu', as the ground truth spells them."""
    known = {column_key(column): column for column in truth.types.column_values}
    asked = filter(None, map(str.strip, split_list(typed)))
    columns = list(dict.fromkeys(known.get(column_key(column), column) for column in asked))
    return tuple(keep_type_columns(truth.types, columns).axis.column_values)


def type_choices(truth: GroundTruth, asked: Grouping, offered: Grouping, *, pairs: bool = True) -> dict[str, str]:
    """A title for each record type that the data allows, the usual one first."""
    columns = list(truth.types.column_values)
    whole = " × ".join(columns) if len(columns) > 1 else "Single types"
    choices = {"": "Groups of types", UNGROUPED: whole} if asked.types else {"": whole}
    if offered.types:
        choices[GROUPED] = "Groups of types"
    sizes = (1, 2) if pairs and len(columns) <= _MOST_COLUMNS_TO_PAIR else (1,)
    subsets = (subset for size in sizes if size < len(columns) for subset in combinations(columns, size))
    return choices | {join_list(subset): " × ".join(subset) for subset in subsets}


def grain_choices(truth: GroundTruth) -> dict[str, str]:
    longer = {grain: "All time" if grain == WHOLE else f"By {grain}" for grain in longer_periods(truth.periods)}
    return {"": f"By {truth.periods.noun}"} | longer


def level_choices(truth: GroundTruth, asked: Grouping, offered: Grouping) -> dict[str, str]:
    own = capital(truth.regions.nouns)
    if offered.regions:
        return {"": own, GROUPED: capital(plural(offered.region_noun))}
    return {"": capital(plural(asked.region_noun)), UNGROUPED: own} if asked.regions else {"": own}
