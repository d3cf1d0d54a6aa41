"""Small pieces of English that messages and pages share."""

import re
import shlex
import sys
from collections.abc import Iterable, Sequence
from typing import NamedTuple


class WordedTable(NamedTuple):
    header: list[str]
    rows: list[list[str]]


def plural(noun: str) -> str:
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return noun[:-1] + "ies"
    return noun + "es" if noun.endswith(("s", "x", "ch", "sh")) else noun + "s"


def counted(number: float, noun: str) -> str:
    return f"{amount(number)} {noun if number == 1 else plural(noun)}"


def amount(number: float) -> str:
    """A count, with decimals only when it is small and has them."""
    return f"{number:,.0f}" if number == int(number) or abs(number) >= 100 else f"{number:.3g}"


def percent(share: float) -> str:
    """A share that never rounds to none or all unless it is."""
    if 0 < share < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def about(share: str) -> str:
    """'about 79%' for '79%', but 'under 1%' for '<1%'."""
    return {"<1%": "under 1%", ">99%": "over 99%"}.get(share, f"about {share}")


def quoted(text: str) -> str:
    """A user's value inside a message: short, and with no control character that a terminal would obey."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def shell_command(words: Iterable[str]) -> str:
    """The words as one line to paste into this platform's shell."""
    return " ".join(map(_windows_word, words)) if sys.platform == "win32" else shlex.join(words)


def _windows_word(word: str) -> str:
    """cmd and PowerShell both take double quotes. `subprocess.list2cmdline` would leave `<`, `&` and `,` bare."""
    if re.fullmatch(r"[\w./\\:-]+", word):
        return word
    # A backslash before a quote would escape it.
    return '"' + re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""') + '"'


def shell_value(word: str) -> str:
    """The value in a word that `shell_command` quoted, on any platform."""
    if word.startswith('"'):
        return re.sub(r'(\\+)\1(?="|\Z)', r"\1", word[1:-1].replace('""', '"'))
    return shlex.split(word)[0]


def listed(items: Sequence[str], most: int = 5, *, total: int | None = None, last: str = "and") -> str:
    """'a, b and c', or the first few and how many more."""
    shown = list(items[:most])
    hidden = (len(items) if total is None else total) - len(shown)
    if hidden:
        shown.append(f"{hidden:,} more")
    return f" {last} ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def examples(labels: Sequence[str], most: int = 5) -> str:
    return listed([quoted(label) for label in labels[:most]], most, total=len(labels))


def near_misses(text: str, known: Iterable[str], likeness: float) -> list[str]:
    """What the user may have meant: one name, or none."""
    import difflib

    return difflib.get_close_matches(text, known, 1, likeness)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def epsilon_label(epsilon: float | None) -> str:
    return "none" if epsilon is None else f"{epsilon:.12g}"


def times(ratio: float | None) -> str:
    return "n/a" if ratio is None else f"×{ratio:,.2f}" if ratio < 10 else f"×{ratio:,.0f}"


def signed(value: float) -> str:
    """A difference in score, with a true minus sign."""
    return f"{value:+.3f}".replace("-", "−") if round(value, 3) else "0.000"
