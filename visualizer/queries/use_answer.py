"""What one run's noise does to the uses of a question's counts."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from visualizer.model.arrays import Array
from visualizer.model.axes import Axis
from visualizer.queries.accuracy import (
    Accuracy,
    AtEqualSize,
    Group,
    accuracy_of,
    at_equal_size,
    classes,
    extremes,
    groups_of,
    percent_errors,
    powers_of_ten,
    quartiles,
)
from visualizer.queries.decisions import Allocation, Cutoff, allocate, apply_cutoff
from visualizer.queries.question import Paired, QueryAnswer
from visualizer.queries.uses import NO_USES, Uses


@dataclass(frozen=True, eq=False)
class UseAnswer:
    """Each part is computed when it is first read, over the question's regions.

    An array has a value for every region of the ground truth, as a map needs, and NaN for one that takes no part.
    """

    answer: QueryAnswer
    uses: Uses = NO_USES

    @property
    def regions(self) -> Axis:
        return self.answer.truth.regions

    @cached_property
    def values(self) -> Paired:
        """Each region's count, or its rate."""
        return self._values_of(self.answer.by_region)

    @cached_property
    def percent_errors(self) -> Array:
        return percent_errors(self.values)

    @cached_property
    def sizes(self) -> Array:
        """Each region's true total of all types, in the question's periods."""
        return self._of_all_types.true

    @cached_property
    def accuracy(self) -> Accuracy:
        return accuracy_of(self.values)

    @property
    def without_rate(self) -> int:
        """How many regions are left out because they have nothing to divide by."""
        return int(np.count_nonzero(self._asked)) - self.accuracy.regions

    @property
    def without_fact(self) -> int:
        """How many regions are in no group because the facts have no value for them."""
        fact = self.uses.by and self.uses.by.fact
        return int(np.count_nonzero(np.isnan(fact.values) & ~np.isnan(self.values.true))) if fact else 0

    @cached_property
    def groups(self) -> tuple[Group, ...]:
        """The groups of `uses.by`, the smallest first: types by their true total, words by their regions' mean size."""
        if not (by := self.uses.by):
            return ()
        if by.what == "type":
            return self._types()
        if not (fact := by.fact):
            return groups_of(self.values, *classes(self.sizes, by.edges or powers_of_ten(self.sizes)))
        if fact.numeric:
            edges = by.edges or quartiles(fact.values[~np.isnan(self.values.true)])
            return groups_of(self.values, *classes(fact.values, edges))
        groups = groups_of(self.values, list(fact.words), fact.values)
        return tuple(sorted(groups, key=lambda group: self.sizes[group.members].mean()))

    @cached_property
    def at_equal_size(self) -> AtEqualSize | None:
        """For groups by a fact: the best and the worst of them, compared among regions of like size."""
        pair = extremes(self.groups) if self.uses.by and self.uses.by.fact else None
        return pair and at_equal_size(*pair, self.percent_errors, self.sizes, self.answer.by_region.true)

    @cached_property
    def cutoff(self) -> Cutoff | None:
        return None if self.uses.cutoff is None else apply_cutoff(self.values, self.uses.cutoff)

    @cached_property
    def allocation(self) -> Allocation | None:
        """None too when one side has nothing to share by."""
        return None if self.uses.allocate is None else allocate(self.values, self.uses.allocate)

    @cached_property
    def _of_all_types(self) -> Paired:
        return (self.answer.of_every_type() if self.answer.query.types else self.answer).by_region

    @cached_property
    def _asked(self) -> Array:
        chosen = np.full(len(self.regions), not self.answer.query.regions)
        chosen[list(self.answer.query.regions)] = True
        return np.asarray(chosen & ~np.isnan(self.answer.by_region.true))

    @cached_property
    def _divisors(self) -> Paired:
        """1 for a count, and NaN for a region that takes no part."""
        if not (per := self.uses.per):
            sides = Paired(*np.ones((2, len(self.regions))))
        elif per.fact:
            sides = Paired(per.fact.values, per.fact.values)
        elif per.types:
            sides = QueryAnswer(self.answer.run, replace(self.answer.query, types=per.types)).by_region
        else:
            sides = self._of_all_types
        kept = self._asked & (sides.true > 0) & (sides.published > 0)
        return Paired(*(np.where(kept, side, np.nan) for side in sides))

    def _values_of(self, counts: Paired) -> Paired:
        return Paired(counts.true / self._divisors.true, counts.published / self._divisors.published)

    def _types(self) -> tuple[Group, ...]:
        truth, (true, published) = self.answer.truth, self.answer.by_type_and_region()
        names = [truth.types.names[at] for at in self.answer.query.types] or truth.types.names
        members = np.flatnonzero(~np.isnan(self.values.true))
        return tuple(
            Group(names[at], accuracy_of(self._values_of(Paired(true[at], published[at]))), members)
            for at in np.argsort(true.sum(axis=1), kind="stable")
        )
