"""What stands for the user's input, as opposed to a bug."""

import re
import shlex
from collections.abc import Callable

# Words that follow an option in a sentence. Any other word there is the option's value.
_PROSE = (
    "and|as|can|does|fixes|for|gives|has|if|in|is|keeps|mixes|must|names|needs|on|one|or|out|takes|that|to|which|with"
)
_SWITCHES = ("add", "again", "clip_negatives", "public", "public_total", "replace", "rescale")
_QUOTED = r"""'[^']*'|"[^"]*\""""
_FLAG = r"(?<![^\s(])--(?P<flag>[a-z]+(?:-[a-z]+)*)"
_VALUE = rf"(?!(?:{_PROSE})\b(?![_=])|--|\()(?P<value>(?:{_QUOTED})+|\S*[^\s.,:;)])"
_MENTION = re.compile(rf"(?<!\w)(?:{_QUOTED})|{_FLAG}(?: {_VALUE})?")
# Given an option's name and the value that a message suggests for it, if any, this says both in other words.
Speller = Callable[[str, str | bool | None], str]


def respelled(message: str, spell: Speller) -> str:
    """A message that mentions flags, for a reader who has keywords or controls instead. Quoted text stays."""

    def one(match: re.Match[str]) -> str:
        if not match["flag"]:
            return match[0]
        name, value = match["flag"].replace("-", "_"), match["value"]
        if name in _SWITCHES:
            return spell(name, True) + (f" {value}" if value else "")
        return spell(name, value and _unquoted(value))

    return _MENTION.sub(one, message)


def _unquoted(value: str) -> str:
    """A shell spells an apostrophe as several quoted pieces in a row."""
    pieces = re.findall(_QUOTED, value)
    return "".join(piece[1:-1] for piece in pieces) if "".join(pieces) == value else value


def as_keyword(name: str, value: str | bool | None) -> str:
    return f"`{name}`" if value is None else f"{name}={value!r}"


def with_value(flag: str, value: str) -> str:
    """A flag and its value for a message, in a form that a shell takes."""
    return f"{flag} {shlex.quote(value)}"


class InputError(ValueError):
    """Input that cannot be used. The message names the file, the place and the fix.

    Messages are written with the command line's flags, and `with_flags` has them so. As a string, the error speaks
    of Python's keywords.
    """

    @property
    def with_flags(self) -> str:
        return super().__str__()

    def __str__(self) -> str:
        return respelled(self.with_flags, as_keyword)


class MissingColumnError(InputError):
    """A table lacks a column that it needs. `reason` says so without the fix, and `header` has its columns."""

    reason = ""
    header: tuple[str, ...] = ()


class CellError(Exception):
    """What is wrong with a value, and the fix. Whoever knows the place turns it into an InputError."""


class IgnoredKeywordWarning(UserWarning):
    """A function was given a keyword that has no effect on it."""


class PrivacyWarning(UserWarning):
    """What to know before sharing a privatized table. It may tell of the ground truth, so keep it confidential."""
