"""When two spellings are one label."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from visualizer.model.axes import Axis
from visualizer.wording import listed, quoted

BLANK = "(blank)"
TOTALS = frozenset({"total", "totals", "grand total", "subtotal"})

_INVISIBLE = dict.fromkeys(map(ord, "\x00\ufeff\u200b"))
_SPACERS = re.compile(r"[\s_.-]+")
_PLAIN_WORDS = re.compile(r"\w+(?: \w+)*")
_WORD_AND_NUMBER = re.compile(r"([A-Za-z]*) ?([0-9]+)")
_TRAILING_ZEROS = re.compile(r"(-?\d+)\.0+|(-?\d+\.\d*[1-9])0+")
_DECIMAL_COMMA = re.compile(r"(-?\d+),(\d{1,2})")
_ESCAPED_FORMULA = re.compile(r"'[=+@-]")
# Signs, comparisons and the decimal point carry meaning: A+ is not A-, and 1.5 is not 15.
_WORD = re.compile(r"(?<!\w)-(?=\d)|(?<=\w)-$|\d+(?:\.\d+)?|[^\W\d_]+|[^\w\s.,;:'’\"“”()\[\]/&–—-]")


@lru_cache(2**12)
def canonical(text: str) -> str:
    """The label that a cell holds: 213, 213.0 and ' 213' are all '213'."""
    if text.isascii() and (text.isalnum() or _PLAIN_WORDS.fullmatch(text)):
        return text
    text = " ".join(unicodedata.normalize("NFC", text).translate(_INVISIBLE).split())
    if _ESCAPED_FORMULA.match(text):
        return text[1:]
    match = _TRAILING_ZEROS.fullmatch(text)
    return (match[1] or match[2]) if match else text


@lru_cache(2**15)
def column_key(name: str) -> str:
    """A column name without its letter case, spaces or underscores."""
    return _SPACERS.sub("", canonical(name).casefold())


def _loose_keys(label: str) -> set[str]:
    """Spellings that ignore case, accents, spaces, punctuation and leading zeros."""
    # Files with very many labels mostly number them, as in 'Tract 17'.
    if numbered := _WORD_AND_NUMBER.fullmatch(label):
        return {f"{numbered[1].lower()}<{numbered[2].lstrip('0')}>"}
    label = canonical(_DECIMAL_COMMA.sub(r"\1.\2", label)) if _DECIMAL_COMMA.fullmatch(label) else label
    plain = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", label.casefold()))
    words = _WORD.findall(plain)
    keys = {"".join(f"<{word.lstrip('0')}>" if word[0].isdigit() else word for word in words)}
    # 25-00503 is the code 2500503, but the ages 1-4 are not 14.
    joined = "".join(words)
    if joined.isdigit() and len(joined) >= 5 and all(len(word) > 1 for word in words):
        keys.add(f"<{joined.lstrip('0')}>")
    return keys - {""}


class Match(NamedTuple):
    """For each label the position of its target, or -1, and the pairs that needed forgiving."""

    positions: list[int]
    forgiven: list[tuple[str, str]]

    @property
    def found(self) -> int:
        return sum(position >= 0 for position in self.positions)

    def missing(self, labels: Sequence[str]) -> list[str]:
        return [label for label, position in zip(labels, self.positions, strict=True) if position < 0]

    def notices(self, name: str) -> list[str]:
        pairs = [f"{quoted(label)} as {quoted(target)}" for label, target in self.forgiven]
        return [f"{name}: spelling differs, so read {listed(pairs, 3)}."] if pairs else []


def match_labels(labels: Sequence[str], targets: Sequence[str], aliases: Mapping[str, str] | None = None) -> Match:
    """Match exactly, else by alias, else loosely when just one target fits."""
    exact = {target: position for position, target in reversed(list(enumerate(targets)))}
    loose: dict[str, set[int]] = defaultdict(set)
    if all(map(exact.__contains__, labels)):
        return Match([exact[label] for label in labels], [])
    for target in targets:
        for key in _loose_keys(target):
            loose[key].add(exact[target])
    positions, forgiven = [], []
    for label in labels:
        wanted = label if label in exact else (aliases or {}).get(label, label)
        position = exact.get(wanted, -1)
        if position < 0:
            fitting = {position for key in _loose_keys(wanted) for position in loose.get(key, ())}
            if len(fitting) == 1:
                position = fitting.pop()
                forgiven.append((label, targets[position]))
        positions.append(position)
    return Match(positions, forgiven)


def match_axis(labels: Sequence[str], axis: Axis) -> Match:
    """Match a whole column to an axis's codes, labels or names: whichever fits most, in that order."""
    best = match_labels(labels, axis.codes)
    for targets in dict.fromkeys((axis.labels, axis.names)):
        if best.found < len(labels) and targets != axis.codes:
            best = max(best, match_labels(labels, targets), key=lambda match: match.found)
    return best


def look_alikes(labels: Sequence[str]) -> list[tuple[str, str]]:
    """Pairs within one file that differ only in spelling."""
    first: dict[str, str] = {}
    pairs = [(first.setdefault(key, label), label) for label in labels for key in sorted(_loose_keys(label))]
    return list(dict.fromkeys(pair for pair in pairs if pair[0] != pair[1]))


def column_at(name: str, header: Sequence[str]) -> int | None:
    """The column that '#2' names by its position, counted from 1. A column with that very title comes first."""
    if name in header:
        return header.index(name)
    by_position = re.fullmatch(r"#[1-9][0-9]{0,5}", name) and int(name[1:]) <= len(header)
    return int(name[1:]) - 1 if by_position else None


def told_apart(names: Sequence[str], labels: Sequence[str]) -> tuple[str, ...]:
    """'Mill (W1)' and 'Mill (W3)' for two regions called Mill."""
    times = Counter(names)
    return tuple(f"{name} ({label})" if times[name] > 1 else name for name, label in zip(names, labels, strict=True))
