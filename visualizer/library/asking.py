"""A question as the user wrote it, in labels and names, matched to the ground truth's axes."""

import difflib
import math
from collections import defaultdict
from collections.abc import Iterable
from datetime import date

from visualizer.errors import InputError
from visualizer.model.axes import Axis
from visualizer.model.counts import GroundTruth
from visualizer.model.facts import Fact, Facts
from visualizer.model.periods import WHOLE
from visualizer.queries.question import Query
from visualizer.queries.uses import By, Per, Uses
from visualizer.reading.cells.labels import canonical, column_key, match_labels
from visualizer.reading.cells.time_bounds import read_bounds
from visualizer.reading.options import split_list
from visualizer.report.questions import Asked
from visualizer.wording import examples, listed, quoted

Members = str | int | Iterable[str | int]
Moment = str | int | date


def read_question(
    truth: GroundTruth,
    facts: Facts,
    types: Members | None = None,
    regions: Members | None = None,
    since: Moment | None = None,
    until: Moment | None = None,
    by: str | None = None,
    per: Members | None = None,
    cutoff: float | str | None = None,
    allocate: float | str | None = None,
) -> Asked:
    notices: list[str] = []
    kinds = () if types is None else _Finder(truth.types, "--types", notices).all_of(types)
    places = () if regions is None else _Finder(truth.regions, "--regions", notices).all_of(regions)
    query = Query.of(truth, kinds, _span(truth.periods, since, until), places)
    line, amount = (None if value is None else _number(value) for value in (cutoff, allocate))
    if line is not None and not line >= 0:
        raise InputError(f"`--cutoff` takes a number of 0 or more, such as 5000 or 0.1, not {quoted(str(cutoff))}.")
    if amount is not None and not amount > 0:
        raise InputError(f"`--allocate` takes an amount above 0, such as 1000000, not {quoted(str(allocate))}.")
    groups = None if by is None else _by(str(by).strip(), facts)
    divisor = None if per is None else _per(per, truth.types, facts, notices)
    return Asked(query, Uses(groups, divisor, line, amount), tuple(notices))


def _number(value: object) -> float:
    """NaN for anything but a finite number."""
    try:
        number = float(str(value))
    except ValueError:
        return math.nan
    return number if math.isfinite(number) else math.nan


def _fact(name: str, facts: Facts) -> Fact | None:
    fact = next((fact for title, fact in facts.columns.items() if column_key(title) == column_key(name)), None)
    if fact and fact.fault:
        raise InputError(fact.fault)
    return fact


def _known_facts(facts: Facts) -> str:
    return facts.lacking or f"The facts in {facts.file} are {examples(list(facts.columns), 20)}."


def _by(text: str, facts: Facts) -> By:
    name, sign, numbers = text.rpartition("=")
    if not sign or _fact(text, facts):
        name, sign = text, ""
    edges = tuple(map(_number, numbers.split(","))) if sign else ()
    # A fact called Size or Type is reached by its own spelling. In lower case the two words keep their meaning.
    fact = None if name in ("size", "type") else _fact(name, facts)
    if not fact and column_key(name) not in ("size", "type"):
        raise InputError(
            f"`--by` takes size, type or a fact, and there is no fact {quoted(name)}. {_known_facts(facts)}"
        )
    by = By(fact or ("size" if column_key(name) == "size" else "type"), edges)
    if edges and (by.what == "type" or (fact and not fact.numeric)):
        raise InputError(
            f"`--by`: {quoted(name)} is not a number, so it has no classes. Leave out {quoted(sign + numbers)}."
        )
    if any(map(math.isnan, edges)) or list(edges) != sorted(set(edges)):
        raise InputError(f"`--by` takes rising numbers as edges, such as {name}=0,500,1000, not {quoted(numbers)}.")
    return by


def _per(wanted: Members, types: Axis, facts: Facts, notices: list[str]) -> Per:
    items = list(wanted) if isinstance(wanted, Iterable) and not isinstance(wanted, str) else [wanted]
    if not items or not str(items[0]).strip():
        raise InputError(f"`--per` takes all, some {types.nouns} or a fact. Leave it out to ask about counts.")
    text = str(items[0]).strip() if len(items) == 1 else ""
    is_type = text in types.position or text in types.names
    if text == "all" or (text.casefold() == "all" and not is_type):
        return Per()
    if text and (fact := _fact(text, facts)):
        if is_type:
            raise InputError(f"`--per`: {quoted(text)} is both a {types.noun} and a fact. Rename it in {facts.file}.")
        if not fact.numeric or (fact.values < 0).any():
            raise InputError(f"`--per` divides by numbers of 0 or more, and {quoted(fact.name)} has other values.")
        return Per(fact=fact)
    try:
        return Per(tuple(sorted(set(_Finder(types, "--per", notices).all_of(items)))))
    except InputError as error:
        raise InputError(f"{error} {_known_facts(facts)}") from None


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
