"""A question as the user wrote it, in labels and names, matched to the ground truth's axes."""

import difflib
from collections import defaultdict
from collections.abc import Iterable
from datetime import date

from visualizer.errors import InputError
from visualizer.model.axes import Axis
from visualizer.model.counts import GroundTruth
from visualizer.model.periods import WHOLE
from visualizer.queries.question import Query
from visualizer.reading.cells.labels import canonical, match_labels
from visualizer.reading.cells.time_bounds import read_bounds
from visualizer.reading.options import split_list
from visualizer.wording import examples, listed, quoted

Members = str | int | Iterable[str | int]
Moment = str | int | date


def read_query(
    truth: GroundTruth,
    types: Members | None = None,
    regions: Members | None = None,
    since: Moment | None = None,
    until: Moment | None = None,
) -> tuple[Query, tuple[str, ...]]:
    """The question, and notices of what was assumed."""
    notices: list[str] = []
    kinds = () if types is None else _Finder(truth.types, "--types", notices).all_of(types)
    places = () if regions is None else _Finder(truth.regions, "--regions", notices).all_of(regions)
    return Query.of(truth, kinds, _span(truth.periods, since, until), places), tuple(notices)


class _Finder:
    """Finds a member by its label, else by its name, else by a spelling that fits just one."""

    def __init__(self, axis: Axis, flag: str, notices: list[str]) -> None:
        self._axis, self._flag, self._notices = axis, flag, notices
        self._named: dict[str, list[int]] = defaultdict(list)
        for at, name in enumerate(axis.names):
            self._named[name].append(at)

    def all_of(self, wanted: Members) -> list[int]:
        items = wanted if isinstance(wanted, Iterable) and not isinstance(wanted, str) else [wanted]
        texts = [text for item in items for text in self._split(str(item))]
        if not texts:
            raise InputError(f"`{self._flag}` names no {self._axis.noun}. Leave it out to count them all.")
        return [self._one(text) for text in texts]

    def _split(self, text: str) -> list[str]:
        """A label may itself hold commas, as 'SEX=1, EDU=4' does."""
        if text in self._axis.position or text in self._named:
            return [text]
        return [canonical(part) for part in split_list(text) if part.strip()]

    def _one(self, text: str) -> int:
        axis, namesakes = self._axis, self._named.get(text, [])
        if text in axis.position:
            at = axis.position[text]
            if namesakes and at not in namesakes:
                self._notices.append(
                    f"{quoted(text)} was read as the label of {quoted(axis.names[at])}. For the {axis.noun} that is "
                    f"named {quoted(text)}, give its label, {quoted(axis.labels[namesakes[0]])}."
                )
            return at
        if len(namesakes) > 1:
            labels = examples([axis.labels[at] for at in namesakes])
            raise InputError(
                f"`{self._flag}`: {len(namesakes):,} {axis.nouns} are named {quoted(text)}. Give a label: {labels}."
            )
        return namesakes[0] if namesakes else self._respelled(text)

    def _respelled(self, text: str) -> int:
        spellings = list(dict.fromkeys([*self._axis.names, *self._axis.labels]))
        (at,) = match_labels([text], spellings).positions
        if at >= 0:
            self._notices.append(f"Spelling differs, so read {quoted(text)} as {quoted(spellings[at])}.")
            return self._one(spellings[at])
        folded = {spelling.casefold(): spelling for spelling in spellings}
        near = [key for key in folded if text.casefold() in key] or difflib.get_close_matches(text.casefold(), folded)
        choices = listed([quoted(folded[key]) for key in near[:5]], total=len(near))
        fix = (
            f"The nearest {'is' if len(near) == 1 else 'are'} {choices}" if near else f"There are {examples(spellings)}"
        )
        raise InputError(f"`{self._flag}`: there is no {self._axis.noun} {quoted(text)}. {fix}.")


def _span(periods: Axis, since: Moment | None, until: Moment | None) -> tuple[int, int] | None:
    """Each end is a period's label or name, or any time that the option of that name takes."""
    if since is None and until is None:
        return None
    if periods.labels == (WHOLE,):
        raise InputError("The data has no periods for `--since` or `--until`. Name its time column with `--time`.")
    first = 0 if since is None else _kept(periods, str(since), "--since")[0]
    last = len(periods) - 1 if until is None else _kept(periods, str(until), "--until")[-1]
    if first > last:
        raise InputError(f"No {periods.noun} lies between {since} and {until}. The earlier one goes in `--since`.")
    return first, last


def _kept(periods: Axis, text: str, flag: str) -> list[int]:
    if text in periods.position or text in periods.names:
        return [periods.index(text)]
    bounds = read_bounds(text, None) if flag == "--since" else read_bounds(None, text)
    if kept := [at for at, label in enumerate(periods.labels) if bounds is None or bounds.holds(label)]:
        return kept
    raise InputError(
        f"`{flag} {text}` keeps no {periods.noun}. The data runs from {periods.labels[0]} to {periods.labels[-1]}."
    )
