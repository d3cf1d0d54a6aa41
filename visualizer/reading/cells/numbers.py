"""Numbers as people and spreadsheets write them."""

import re
import unicodedata
from collections.abc import Callable, Iterable

from visualizer.errors import CellError

_SPACED = re.compile(r"(?<=\d)[ '’](?=\d{3}(?!\d))")
_EITHER_WAY = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", re.ASCII)
_GRAMMAR = {
    point: re.compile(
        rf"[+-]?((\d+|[1-9]\d{{0,2}}([{comma}]\d{{2,3}})*[{comma}]\d{{3}})([{point}]\d*)?|[{point}]\d+)"
        r"([eE][+-]?\d+)?",
        re.ASCII,
    )
    for point, comma in ((".", ","), (",", "."))
}
MARKS = {"point": ".", "comma": ","}
_NAMES = {mark: name for name, mark in MARKS.items()}
_EITHER_MARK = "could be thousands or a fraction. Give `--decimal point` or `--decimal comma`."


def _plain(text: str) -> str:
    text = text.strip()
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("−", "-")
    return _SPACED.sub("", text)


def is_number(text: str) -> bool:
    if text.isdecimal() and text.isascii():
        return True
    plain = _plain(text)
    return any(grammar.fullmatch(plain) for grammar in _GRAMMAR.values())


def mark_shown_by(texts: Iterable[str]) -> str | None:
    """The decimal mark of the first number that can be read only one way."""
    for text in texts:
        if "." in text or "," in text:
            fitting = [mark for mark, grammar in _GRAMMAR.items() if grammar.fullmatch(_plain(text))]
            if len(fitting) == 1:
                return fitting[0]
    return None


class NumberReader:
    """Reads one file's numbers with one decimal mark.

    1.234 and 1,234 can each be read two ways. The first such value calls `find_mark`, which looks through
    the file for one that cannot; failing that, `usual_mark` is assumed, if the format has one.
    """

    def __init__(
        self, mark: str | None, usual_mark: str | None, find_mark: Callable[[], str | None], *, given: bool = False
    ) -> None:
        self.mark, self._given = mark, given
        self.assumption: str | None = None
        self._usual_mark = usual_mark
        self._find_mark = find_mark

    @property
    def mark_name(self) -> str | None:
        return _NAMES.get(self.mark or "")

    def read(self, text: str) -> float:
        if text.isascii() and text.isdigit():
            return float(text)
        plain = _plain(text)
        if not plain:
            raise CellError("is blank. Write 0 where there is nothing to count.")
        if not is_number(plain):
            raise CellError("is not a number. Correct it, or remove the row if it holds no data.")
        if "." not in plain and "," not in plain:
            return float(plain)
        return self._with_mark(plain)

    def _with_mark(self, plain: str) -> float:
        mark = self.mark = self.mark or mark_shown_by([plain]) or self._settle(plain)
        if not _GRAMMAR[mark].fullmatch(plain):
            other = f", or give `--decimal {'comma' if mark == '.' else 'point'}`" if self._given else ""
            raise CellError(f"does not fit the file's decimal mark {mark!r}. Write all numbers one way{other}.")
        return float(plain.replace("," if mark == "." else ".", "").replace(",", "."))

    def _settle(self, plain: str) -> str:
        if mark := self._find_mark():
            return mark
        if not self._usual_mark:
            raise CellError(_EITHER_MARK)
        if _EITHER_WAY.fullmatch(plain):
            value = plain.replace(",", "")
            self.assumption = f"{plain} was read as {value}. If a comma is the decimal mark, give `--decimal comma`."
        return self._usual_mark


class UnpinnedNumberReader(NumberReader):
    """For a plan that names no decimal mark. A point is one where the format suggests it, and all else is refused."""

    def __init__(self, usual_mark: str | None) -> None:
        super().__init__(usual_mark, usual_mark, lambda: None)

    def _with_mark(self, plain: str) -> float:
        shown = mark_shown_by([plain])
        if self.mark and ("," not in plain or shown == self.mark):
            return super()._with_mark(plain)
        if not shown:
            raise CellError(_EITHER_MARK)
        raise CellError(f"has a decimal {_NAMES[shown]}, and the plan names no mark. Give `--decimal {_NAMES[shown]}`.")
