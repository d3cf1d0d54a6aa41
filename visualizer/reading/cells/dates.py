"""Dates and periods as people and spreadsheets write them."""

import re
from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime, timedelta, tzinfo
from typing import Literal, NamedTuple

from visualizer.errors import CellError
from visualizer.model.periods import grain_of, period_label
from visualizer.questions import DoubtfulCellError
from visualizer.reading.cells import date_styles as styles
from visualizer.reading.cells import time_words
from visualizer.reading.cells.clocks import day_in_zone, without_clock
from visualizer.reading.cells.labels import canonical
from visualizer.reading.cells.time_words import MONTH_NUMBERS, PARTS, parts_named, unit_named, without_note, words_in

USUAL_DAY_ZERO = date(1899, 12, 30)
NO_DATE = frozenset({"", "na", "n/a", "#n/a", "nan", "nat", "null", "none", "-"})
YEAR_AND_NUMBER = re.compile(r"\d{4} ?[-/–_] ?\d\d", re.ASCII)

_ISO_DAY = re.compile(r"\d{4}-(\d\d-\d\d|w\d\d-[1-7])", re.ASCII)
_ISO_WEEK = re.compile(r"\d{4}-?W\d\d|.*KW", re.IGNORECASE)
_DAY_TO_DAY = re.compile(r"(\d{4}-\d\d-\d\d) ?(?:/|to|[-–]) ?(\d{4}-\d\d-\d\d)", re.ASCII)
_DATE_SHAPE = (
    r"\d+[-/. ]+\w+[-/. ]+\d+|^[A-Za-z]{3}-\d\d$|^\d\d?-[A-Za-z]{3}$|\d\d?[^\W\d]{3,9}\d{4}|\d{4}.*\d:\d\d"
    r"|\d:\d\d.*\d{4}|^\d{4}-?([MmQqWw]|KW)\d+$|^\d{4}\D{1,2}\d\d?\D{1,2}\d\d?\D?$|^\d\d?\W+\w+\W+\d{4}"
)
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +")
_DOTTED_MONTH = re.compile(r"\d{4}\.(?!00)\d\d|\d\d?\.(?!0000)\d{4}", re.ASCII)
_YEAR_MONTH_DAY = r"\d{4}( [m년])? \d\d?( [d月월])? \d\d?( [日일z])?"
_FORMAT_ADVICE = "Correct it, or say how dates are written, as in `--date-format %d/%m/%Y`."


class Style(NamedTuple):
    """What only a whole column can show.

    `pair` is the meaning of 2010-11, and `doubtful` says that nothing settles it. With `footnotes`, 2024 (1) is 2024.
    """

    pair: Literal["month", "week", "fiscal year"] = "month"
    footnotes: bool = False
    doubtful: bool = False


def _part(text: str, part: str) -> int:
    words = [word for word in words_in(text) if word not in (part[0], *PARTS[part])]
    if len(words) == 1 and part == "month" and words[0] in MONTH_NUMBERS:
        return MONTH_NUMBERS[words[0]]
    low, high = {"year": (1000, 9999), "quarter": (1, 4), "month": (1, 12), "week": (0, 53), "day": (1, 31)}[part]
    number = int(words[0]) if len(words) == 1 and words[0].isdecimal() and len(words[0]) < 5 else -1
    if low <= number <= high and text[0] != "-":
        return number
    raise CellError(f"has no {part} from {low} to {high}. Correct it, or name other columns with `--time`.")


def _numbered(part: str, year: int, number: str) -> str:
    return period_label(part, year, _part(number, part))


def _from_columns(texts: dict[str, str]) -> str:
    if fiscal := styles.fiscal_year(texts.get("year", "")):
        if texts.keys() != {"year", "quarter"}:
            raise CellError("is in a fiscal year, whose first day is not known. Give `--time` the year's column alone.")
        return f"{fiscal}-Q{_part(texts['quarter'], 'quarter')}"
    parts = {part: _part(text, part) for part, text in texts.items()}
    if "day" in parts:
        return date(parts.get("year", 0), parts["month"], parts["day"]).isoformat()
    grain = next(grain for grain in ("month", "week", "quarter", "year") if grain in parts)
    return period_label(grain, parts.get("year", 0), parts[grain])


def _by_format(text: str, form: str) -> str | None:
    """The period that `form` names, or None if the text does not fit. strptime alone would make up absent parts."""
    year, month, week, weekday, day = (
        bool(re.search(f"%[{codes}]", form)) for codes in ("YyGxc", "mbBxc", "UWV", "uwaA", "djxc")
    )
    whole_week = week and not weekday and not day
    # strptime ignores a week that has no weekday, so its number is read as minutes, which also start at 0.
    pattern = re.sub("%[UWV]", "%M", form).replace("%G", "%Y") if whole_week else form
    try:
        moment = datetime.strptime(text, pattern)
    except (ValueError, re.error):
        return None
    if re.fullmatch(r"\d{4}\.\d", text):
        raise CellError("may have lost a last 0 in a spreadsheet. Write it with a dash, as in 2019-01 or 2019-10.")
    if whole_week:
        return _numbered("week", moment.year if year else 0, str(moment.minute))
    if day or week:
        if year and (month or week or "%j" in form):
            return moment.date().isoformat()
    elif month or year:
        return period_label("month" if month else "year", moment.year if year else 0, moment.month)
    raise CellError(f"is not a whole date or period as {form}. Write the year, the month and the day.")


class DateReader:
    """Turns the time cells of a row into the finest period that they name, or '' if they are blank."""

    def __init__(
        self,
        columns: Sequence[str],
        date_format: str | None,
        find_order: Callable[[], str | None],
        style: Style | None = None,
        zone: tzinfo | None = None,
        day_zero: date = USUAL_DAY_ZERO,
    ) -> None:
        self.assumptions: set[str] = set()
        # Each text that had a note such as "(provisional)", and what was left of it.
        self.noted: dict[str, str] = {}
        self._parts = parts_named(columns)
        self._format = None if date_format in styles.STYLE_WORDS or len(columns) > 1 else date_format
        self._given, self._find_order = date_format, find_order
        self.order: str | None = None
        self.weeks = styles.weeks_given_by(date_format)
        # Whether a week was read that does not say how it is numbered, as 2021-W05 does.
        self.met_bare_week = False
        self._style, self._zone, self._day_zero = style or Style(), zone, day_zero

    def read(self, cells: Sequence[str]) -> str:
        texts = [self._bare(cell) for cell in cells]
        if any(text.casefold() in NO_DATE for text in texts):
            return ""
        try:
            if len(texts) > 1:
                period = _from_columns(dict(zip(map(str, self._parts), texts, strict=True)))
            else:
                period = self._formatted(texts[0]) or self._free(texts[0])
        except (ValueError, OverflowError):
            raise CellError(f"is not a real date. {_FORMAT_ADVICE}") from None
        if period.endswith("W00") and not self.weeks.has_week_zero:
            with_week_zero = styles.WEEK_CHOICES[2:]
            raise DoubtfulCellError("is a week 0, which ISO weeks lack. How are weeks numbered?", with_week_zero)
        self.met_bare_week |= "W" in period and not _ISO_WEEK.match(texts[0])
        return period

    def in_zone(self, period: str, text: str) -> str:
        """The day in the reader's zone of a time whose date, as written, is `period`."""
        if not self._zone or grain_of(period) != "day":
            return period
        try:
            return day_in_zone(date.fromisoformat(period), text, self._zone).isoformat()
        except (ValueError, OverflowError):
            raise CellError("is not a real time. Correct it, or leave `--time-zone` out.") from None

    def _bare(self, cell: str) -> str:
        # As a label, 2019.10 would lose its last 0.
        text = cell.strip() if _DOTTED_MONTH.fullmatch(cell.strip()) else canonical(cell)
        if text[-1:].isdecimal() or text.casefold() in NO_DATE or (self._format and _by_format(text, self._format)):
            return text
        bare = without_note(time_words.FOOTNOTE_NUMBER.sub("", text) if self._style.footnotes else text)
        if bare != text:
            self.noted[text] = bare
        return bare

    def _formatted(self, text: str) -> str | None:
        if not self._format:
            return None
        for written in (text, without_clock(text)):
            for form in (self._format, re.sub(r"[ T:]*%[HI].*", "", self._format)):
                if period := _by_format(written, form):
                    return period
        # The other file may well write its dates plainly, so only the doubtful kind is held to the format.
        if styles.THREE_NUMBERS.fullmatch(without_clock(text)):
            raise CellError(f"does not fit `--date-format {self._format}`. Correct the one or the other.")
        return None

    def _free(self, text: str) -> str:
        text = _WEEKDAY.sub("", without_clock(text).casefold())
        if _ISO_DAY.fullmatch(text):
            return date.fromisoformat(text.upper()).isoformat()
        days = styles.readings(text)
        # Spreadsheets write 05-Jan-19, with the year last, unless they are told otherwise.
        if days and (styles.THREE_NUMBERS.fullmatch(text) or self._given == styles.WORD_OF_ORDER["ymd"]):
            return self._one_of(days).isoformat()
        if re.fullmatch(r"[0-9]+(\.[0-9]+)?", text) and not _DOTTED_MONTH.fullmatch(text):
            return self._one_number(text)
        if match := _DAY_TO_DAY.fullmatch(text):
            return self._week_between(*map(date.fromisoformat, match.groups()))
        if re.fullmatch(r"\d{4}kw0[1-4]", text):
            raise CellError("could be a Dutch quarter or a German week. Write it as 2020-Q1 or 2020-W01.")
        if YEAR_AND_NUMBER.fullmatch(text) and self._style.pair != "fiscal year":
            return self._words(text)
        return styles.fiscal_period(text) or self._words(text)

    def _week_between(self, first: date, last: date) -> str:
        """pandas writes a week as 2019-01-07/2019-01-13."""
        if (last - first).days != 6:
            raise CellError("is a range of days that is not one week. Write its first day, or the period's name.")
        if first.weekday() != self.weeks.first_weekday:
            self.assumptions.add(f"Weeks that start on a {first:%A} were numbered as the week that they overlap most.")
        return period_label("week", *self.weeks.holding(first + timedelta(days=3)))

    def _words(self, text: str) -> str:
        """By the kinds of its words, in any order: years, months' names, small numbers and the rest."""
        words = [word for word in words_in(text) if word not in time_words.FILLERS and word != "年"]
        years = [int(word) for word in words if word.isdecimal() and len(word) == 4]
        months = [MONTH_NUMBERS[word] for word in words if word in MONTH_NUMBERS]
        small = [int(word) for word in words if word.isdecimal() and len(word) <= 2]
        rest = [word for word in words if word not in MONTH_NUMBERS and not re.fullmatch(r"\d\d?|\d{4}", word)]
        match years, months, small, rest:
            case [] | [_], [month], [], []:  # Mar 2021
                return period_label("month", sum(years), month)
            case [year], [month], [day], []:  # 17 Feb 2023
                return date(year, month, day).isoformat()
            case [], [month], [day, year], []:  # SAS's 17FEB23 and Feb 17, 23 have the year last.
                return date(styles.full_year(str(year)), month, day).isoformat()
            case [] | [_], [_], _, []:
                raise CellError("could hold a day or a year. Say which, as in `--date-format %b-%y`.")
            case [_], [], [number], [] if self._style.pair != "week" and 12 < number <= 53:
                raise DoubtfulCellError("has no month from 1 to 12. Correct it, or is it a week?", styles.WEEK_CHOICES)
            case [year], [], [number], []:  # 2021-03
                return _numbered("week" if self._style.pair == "week" else "month", year, str(number))
            case [] | [_], [], [number], [word] if unit := unit_named(word, has_year=bool(years)):  # 2021-Q1
                return _numbered(unit, sum(years), str(number))
            case [year], [], [month, day], _ if re.fullmatch(_YEAR_MONTH_DAY, " ".join(words)):  # 2023/2/17
                return date(year, month, day).isoformat()
            case [year], [], [], _ if rest in (["cy"], ["year"]) or ("年" in text and all(map(str.isalpha, rest))):
                return period_label("year", year)
        raise CellError(f"is not a date. {_FORMAT_ADVICE}")

    def _one_of(self, days: dict[str, date]) -> date:
        """The reading in the order that was given, or else that the whole column shows."""
        if len(days) > 1 and len(set(days.values())) == 1:
            return days.popitem()[1]
        by_values = not self._given or self._given in styles.WEEK_WORDS
        self.order = self.order or (self._find_order() if by_values else styles.order_given_by(self._given or ""))
        if self.order in days:
            return days[self.order]
        if self.order:
            raise CellError(f"is not a real date if it is {styles.WORD_OF_ORDER[self.order]}. {_FORMAT_ADVICE}")
        if len(days) == 1:
            raise DoubtfulCellError("reads only one way. Are all the dates written so?", styles.order_choices(days))
        raise DoubtfulCellError("could be written in several orders. Which day is it?", styles.order_choices(days))

    def _one_number(self, text: str) -> str:
        whole, part = text.partition(".")[0], self._parts[0]
        if text == whole and len(text) <= 2 and part in ("month", "quarter", "week"):
            return _numbered(part, 0, text)
        if text == whole and len(text) in (4, 6, 8, 14) and 1500 <= int(text[:4]) <= 2500:
            pieces = [int(piece) for piece in (text[:4], text[4:6], text[6:8]) if piece]
            if len(pieces) == 2:
                return _numbered("week" if "week" in (part, self._style.pair) else "month", pieces[0], text[4:])
            return date(*pieces).isoformat() if len(pieces) == 3 else text
        if len(whole) == 5 and 20_000 <= int(whole) <= 80_000:
            example = (date(2019, 1, 1) - self._day_zero).days
            self.assumptions.add(f"Five-digit dates were read as spreadsheet serial numbers ({example} is 1 Jan 2019).")
            return (self._day_zero + timedelta(days=int(whole))).isoformat()
        if len(whole) in (10, 13) and whole[0] == "1":
            self.assumptions.add(f"Long numbers were read as Unix times, in {self._zone or 'UTC'}.")
            return datetime.fromtimestamp(int(whole[:10]), self._zone or UTC).date().isoformat()
        raise CellError(f"is not a date. {_FORMAT_ADVICE}")


def looks_like_time(column: str, text: str) -> bool:
    """Whether a cell is meant as a date, well written or not, as opposed to a label such as 'wave 2'."""
    # Short month names of other languages are also plain words: set, out, ago.
    if len(text) == 3 and text.isalpha():
        return text.casefold() in time_words.ENGLISH_MONTHS
    try:
        return bool(DateReader([column], None, lambda: "mdy", Style(footnotes=True)).read([text]))
    except CellError:
        return bool(re.search(_DATE_SHAPE, text) or styles.fiscal_year(without_note(text.strip())))
