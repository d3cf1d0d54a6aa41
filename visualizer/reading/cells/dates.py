"""Dates and periods as people and spreadsheets write them."""

import re
from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime, timedelta

from visualizer.model.periods import MONTHS, period_label
from visualizer.reading.cells.labels import canonical, column_key
from visualizer.reading.tables.table import CellError

PARTS = {
    "year": ("year", "yr", "yyyy", "año", "ano", "année", "annee", "jahr"),
    "quarter": ("quarter", "qtr"),
    "month": ("month", "mon", "mo", "mm", "mes", "mois", "monat"),
    "week": ("week", "wk"),
    "day": ("day", "dd", "día", "dia", "jour"),
}
NO_DATE = frozenset({"", "na", "n/a", "#n/a", "nan", "nat", "null", "none", "-"})

_MONTH_NUMBERS = {name.lower()[:length]: number for number, name in enumerate(MONTHS, 1) for length in (3, 4, 9)}
_CLOCK = re.compile(r"(?:T|,? +(?:at )?)\d{1,2}:\d\d.*|(?<=\d{8})T\d{4,6}Z?")
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +")
_THREE_NUMBERS = re.compile(r"(\d{1,2})[-/. ]+(\d{1,2})[-/. ]+(\d{4}|\d\d)\.?", re.ASCII)
_DOTTED_MONTH = re.compile(r"\d{4}\.(?!00)\d\d|\d\d?\.(?!0000)\d{4}", re.ASCII)
_TOKEN = re.compile(r"[0-9]+|[^\W\d_]+")
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_FORMAT_ADVICE = "Correct it, or say how dates are written, as in --date-format %d/%m/%Y."


def part_named(column: str) -> str | None:
    """'year' for a column called Year or report_year, and so on."""
    words = re.split(r"[\s_.-]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column).casefold())
    named = [part for part, names in PARTS.items() if column_key(column) in names or part in words]
    return named[0] if len(named) == 1 else None


def without_clock(text: str) -> str:
    """The date as written: a time of day or a zone never moves a record to another day."""
    return _CLOCK.sub("", text) if ":" in text or "T" in text else text


def order_shown_by(texts: Iterable[str]) -> str | None:
    """'dmy' or 'mdy', from the first date that can be read only one way."""
    for text in texts:
        if match := _THREE_NUMBERS.fullmatch(without_clock(canonical(text))):
            first, second = int(match[1]), int(match[2])
            if len(match[3]) == 4 and min(first, second) <= 12 < max(first, second):
                return "dmy" if first > 12 else "mdy"
    return None


def _full_year(text: str) -> int:
    return int(text) if len(text) == 4 else int(text) + (2000 if int(text) < 69 else 1900)


def _part(text: str, part: str) -> int:
    words = [word for word in _TOKEN.findall(text.casefold()) if word not in (part, part[0])]
    if len(words) == 1 and part == "month" and words[0] in _MONTH_NUMBERS:
        return _MONTH_NUMBERS[words[0]]
    low, high = {"year": (1000, 9999), "quarter": (1, 4), "month": (1, 12), "week": (1, 53), "day": (1, 31)}[part]
    number = int(words[0]) if len(words) == 1 and words[0].isdecimal() and len(words[0]) < 5 else 0
    if low <= number <= high and text[0] != "-":
        return number
    raise CellError(f"has no {part} from {low} to {high}. Correct it, or name other columns with --time.")


def _from_parts(parts: dict[str, int]) -> str:
    year = parts.get("year", 0)
    if "day" in parts:
        return date(year, parts["month"], parts["day"]).isoformat()
    grain = next(grain for grain in ("month", "week", "quarter", "year") if grain in parts)
    return period_label(grain, year, parts[grain])


def _by_format(text: str, form: str) -> str | None:
    """The period that `form` names, or None if the text does not fit. strptime alone would make up absent parts."""
    year, month, week, weekday, day = (
        bool(re.search(f"%[{codes}]", form)) for codes in ("YyGxc", "mbBxc", "UWV", "uwaA", "djxc")
    )
    whole_week = week and not weekday and not day
    # strptime ignores a week that has no weekday, so its number is read as a day of the year.
    pattern = re.sub("%[UWV]", "%j", form).replace("%G", "%Y") if whole_week else form
    try:
        moment = datetime.strptime(text, pattern)
    except (ValueError, re.error):
        return None
    if re.fullmatch(r"\d{4}\.\d", text):
        raise CellError("may have lost a last 0 in a spreadsheet. Write it with a dash, as in 2019-01 or 2019-10.")
    if whole_week:
        return period_label("week", moment.year if year else 0, _part(moment.strftime("%j"), "week"))
    if day or week:
        if year and (month or week or "%j" in form):
            return moment.date().isoformat()
    elif month or year:
        return period_label("month" if month else "year", moment.year if year else 0, moment.month)
    raise CellError(f"is not a whole date or period as {form}. Write the year, the month and the day.")


class DateReader:
    """Turns the time cells of a row into the finest period that they name, or '' if they are blank."""

    def __init__(self, columns: Sequence[str], date_format: str | None, find_order: Callable[[], str | None]) -> None:
        self.assumptions: set[str] = set()
        self._parts = [part_named(column) for column in columns]
        self._format = date_format
        self._find_order = find_order
        self._order: str | None = None

    def read(self, cells: Sequence[str]) -> str:
        # As a label, 2019.10 would lose its last 0.
        texts = [cell.strip() if _DOTTED_MONTH.fullmatch(cell.strip()) else canonical(cell) for cell in cells]
        if any(text.casefold() in NO_DATE for text in texts):
            return ""
        try:
            if len(texts) > 1:
                parts = zip(map(str, self._parts), texts, strict=True)
                return _from_parts({part: _part(text, part) for part, text in parts})
            return self._formatted(texts[0]) or self._free(texts[0])
        except (ValueError, OverflowError):
            raise CellError(f"is not a real date. {_FORMAT_ADVICE}") from None

    def _formatted(self, text: str) -> str | None:
        if not self._format:
            return None
        for written in (text, without_clock(text)):
            for form in (self._format, re.sub(r"[ T]*%[HI].*", "", self._format)):
                if period := _by_format(written, form):
                    return period
        # The other file may well write its dates plainly, so only the doubtful kind is held to the format.
        if _THREE_NUMBERS.fullmatch(without_clock(text)):
            raise CellError(f"does not fit --date-format {self._format}. Correct the one or the other.")
        return None

    def _free(self, text: str) -> str:
        text = _WEEKDAY.sub("", without_clock(text).casefold())
        if match := _THREE_NUMBERS.fullmatch(text):
            return self._three_numbers(*match.groups())
        if re.fullmatch(r"[0-9]+(\.[0-9]+)?", text) and not _DOTTED_MONTH.fullmatch(text):
            return self._one_number(text)
        words = [word for word in _TOKEN.findall(text) if word not in ("st", "nd", "rd", "th", "of")]
        months = [_MONTH_NUMBERS[word] for word in words if word in _MONTH_NUMBERS]
        numbers = [word for word in words if word.isdecimal()]
        letters = [word for word in words if not word.isdecimal() and word not in _MONTH_NUMBERS]
        years = [number for number in numbers if len(number) == 4]
        small = [int(number) for number in numbers if len(number) <= 2]
        if len(years) <= 1 and len(years) + len(small) == len(numbers):
            year = int(years[0]) if years else 0
            if len(months) == 1 and not letters:
                return self._named_month(year, months[0], small)
            unit = {"q": "quarter", "w": "week", "m": "month"}.get(letters[0][0]) if letters else "month"
            if unit and letters in ([], [unit], [unit[0]]) and len(small) == 1 and (year or letters):
                return period_label(unit, year, _part(str(small[0]), unit))
            if set(letters) <= set("年月日z") and len(small) == 2 and years == numbers[:1]:
                return date(year, *small).isoformat()
        raise CellError(f"is not a date. {_FORMAT_ADVICE}")

    def _named_month(self, year: int, month: int, small: list[int]) -> str:
        if not small:
            return period_label("month", year, month)
        if year and len(small) == 1:
            return date(year, month, small[0]).isoformat()
        if not year and len(small) == 2:
            self.assumptions.add("Dates like 05-Jan-19 were read as day, month, year.")
            return date(_full_year(f"{small[1]:02}"), month, small[0]).isoformat()
        raise CellError("could hold a day or a year. Say which, as in --date-format %b-%y.")

    def _three_numbers(self, first: str, second: str, year: str) -> str:
        if len(year) == 2:
            raise CellError(
                "could have its day, month and year in several orders. Say which, as in --date-format %m/%d/%y."
            )
        if int(first) != int(second):
            self._order = self._order or self._find_order()
            if not self._order:
                raise CellError(
                    "could be day-first or month-first. Give --date-format %d/%m/%Y or --date-format %m/%d/%Y."
                )
        day, month = (first, second) if self._order == "dmy" else (second, first)
        return date(int(year), int(month), int(day)).isoformat()

    def _one_number(self, text: str) -> str:
        whole, part = text.partition(".")[0], self._parts[0]
        if text == whole and len(text) <= 2 and part in ("month", "quarter", "week"):
            return period_label(part, 0, _part(text, part))
        if text == whole and len(text) in (4, 6, 8, 14) and 1500 <= int(text[:4]) <= 2500:
            pieces = [int(piece) for piece in (text[:4], text[4:6], text[6:8]) if piece]
            if len(pieces) == 2:
                unit = "week" if part == "week" else "month"
                return period_label(unit, pieces[0], _part(text[4:], unit))
            return date(*pieces).isoformat() if len(pieces) == 3 else text
        if len(whole) == 5 and 20_000 <= int(whole) <= 80_000:
            self.assumptions.add("Five-digit dates were read as spreadsheet serial numbers (43466 is 1 Jan 2019).")
            return (_SPREADSHEET_EPOCH + timedelta(days=int(whole))).isoformat()
        if len(whole) in (10, 13) and whole[0] == "1":
            self.assumptions.add("Long numbers were read as Unix times, in UTC.")
            return (date(1970, 1, 1) + timedelta(seconds=int(whole[:10]))).isoformat()
        raise CellError(f"is not a date. {_FORMAT_ADVICE}")


def looks_like_time(column: str, text: str) -> bool:
    """Whether a cell is meant as a date, well written or not, as opposed to a label such as 'wave 2'."""
    try:
        return bool(DateReader([column], None, lambda: "mdy").read([text]))
    except CellError:
        return bool(re.search(r"\d+[-/. ]+\w+[-/. ]+\d+|^[A-Za-z]{3}-\d\d$|^\d\d?-[A-Za-z]{3}$", text))
