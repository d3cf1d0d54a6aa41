"""The words for time in several languages, and the notes that agencies add to a period."""

import re
import unicodedata
from collections.abc import Sequence

from visualizer.model.periods import MONTHS
from visualizer.reading.cells.labels import column_key

PARTS = {
    "year": ("year", "yr", "yyyy", "año", "ano", "année", "annee", "jahr", "anno", "jaar"),
    "quarter": ("quarter", "qtr", "quartal", "trimestre", "kwartaal"),
    "month": ("month", "mon", "mo", "mm", "mes", "mois", "monat", "mês", "mese", "maand"),
    "week": ("week", "wk", "woche", "kalenderwoche", "semaine", "semana", "settimana"),
    "day": ("day", "dd", "día", "dia", "jour"),
}
FILLERS = frozenset({"st", "nd", "rd", "th", "of", "de", "del", "er", "º"})

# Each language's months in order, without accents. A slash parts the forms of one month.
_OTHER_MONTHS = (
    "januar/janner februar marz/maerz/mrz april mai juni juli august september oktober/okt november dezember/dez",
    "janvier/janv fevrier/fevr/fev mars avril/avr mai juin juillet/juil aout septembre octobre novembre decembre",
    "enero/ene febrero marzo abril/abr mayo junio julio agosto/ago septiembre/setiembre octubre noviembre diciembre",
    "gennaio/gen febbraio marzo aprile maggio/mag giugno/giu luglio/lug agosto settembre ottobre/ott nov dicembre/dic",
    "janeiro fevereiro marco abril maio junho julho agosto setembro/set outubro/out novembro dezembro",
    "januari februari maart/mrt april mei juni juli augustus september oktober november december",
    "januari februari marts april maj juni juli augusti september oktober november desember/des",
)
ENGLISH_MONTHS = {name.lower()[:length]: number for number, name in enumerate(MONTHS, 1) for length in (3, 4, 9)}
MONTH_NUMBERS = ENGLISH_MONTHS | {
    name: number
    for language in _OTHER_MONTHS
    for number, forms in enumerate(language.split(), 1)
    for name in forms.split("/")
}

_UNITS = {name: part for part in ("quarter", "month", "week") for name in (part[0], *PARTS[part])}
# Without a year, T1 or K2 is as likely a label as a period.
_UNITS_BESIDE_A_YEAR = {"t": "quarter", "k": "quarter", "kv": "quarter", "kw": "week", "u": "week", "月": "month"}
_WEEK_TITLE = re.compile(r"(year|yr|iso|epi|mmwr|jahr|melde)+(week|wk|woche)(iso)?|kw")
_TOKEN = re.compile(r"[0-9]+|[^\W\d_]+")
_STATUS = (
    r"(?:provis|prelim|partial|revis|estimat|final|incomplete|projected|forecast|ytd|year.to.date|vorl[äa]ufig"
    r"|voorlopig|provvis|note\b|footnote\b)"
)
_NOTE = (
    rf"(?i)(?<=\S)(?: ?(?:[*†‡§#⁰¹²³⁴-⁹⁽⁾]+|[(\[](?:[a-z]|{_STATUS}[^)\]]*)[)\]]|(?<=[\d ]){_STATUS}[^\W\d]*\.?))+$"
    r"|(?<=\d) ?[pre]$"
)
FOOTNOTE_NUMBER = re.compile(r"(?<=\S) ?[(\[]\d\d?[)\]]$")


def words_in(text: str) -> list[str]:
    """A text's numbers and words, in small letters and without accents."""
    text = text.casefold()
    if not text.isascii():
        text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    return _TOKEN.findall(text)


def part_named(column: str) -> str | None:
    """'year' for a column called Year or report_year, 'week' for year_week, and so on."""
    key, words = column_key(column), re.split(r"[\s_.-]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column).casefold())
    named = [part for part, names in PARTS.items() if key in names or part in words]
    if named == ["year", "week"] or _WEEK_TITLE.fullmatch(key):
        return "week"
    return named[0] if len(named) == 1 else None


def parts_named(columns: Sequence[str]) -> list[str | None]:
    """Of several time columns, those whose titles do not say are the year, the month and the day, in that order."""
    named = list(map(part_named, columns))
    others = (part for part in ("year", "month", "day") if part not in named and len(named) > 1)
    return [part or next(others, None) for part in named]


def unit_named(word: str, *, has_year: bool) -> str | None:
    """'quarter' for the Q of 2021-Q1, and so on."""
    return _UNITS.get(word) or (_UNITS_BESIDE_A_YEAR.get(word) if has_year else None)


def without_note(text: str) -> str:
    """'2024' for '2024 (provisional)' or '2024*'. Other words may name a part of the year, so they stay."""
    return text if text[-1:].isdecimal() else re.sub(_NOTE, "", text)
