"""What stands for the user's input, as opposed to a bug.

Messages and notices are written once, with the command line's flags. An option is marked by backticks around it and
its value, as in `--period month`, so that Python can call it a keyword and a page can name its control.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from visualizer.wording import shell_command, shell_value

_SWITCHES = ("add", "again", "clip_negatives", "keep_sums", "public", "public_total", "replace", "rescale")
_QUOTED = r"""'[^']*'|"[^"]*\""""
# Users' text stands in quotes, and is passed over even if it looks like a mark.
_MARK = re.compile(rf"(?<!\w)(?:{_QUOTED})|`--(?P<flag>[a-z-]+)(?: (?P<value>(?:{_QUOTED}|[^`])+))?`")
# Given an option's name and the value that a message suggests for it, if any, this says both in other words.
Speller = Callable[[str, str | bool | None], str]


def with_value(flag: str, value: str) -> str:
    """A marked option for a message, with its value in a form that a shell takes."""
    return f"`{flag} {shell_command([value])}`"


def with_flags(message: str) -> str:
    """The message for a terminal, without its marks."""
    return _MARK.sub(lambda match: match[0][1:-1] if match["flag"] else match[0], message)


def respelled(message: str, spell: Speller) -> str:
    """The message for a reader who has keywords or controls in place of flags."""

    def one(match: re.Match[str]) -> str:
        if not match["flag"]:
            return match[0]
        name, value = match["flag"].replace("-", "_"), match["value"]
        if value and re.fullmatch(f"(?:{_QUOTED})+", value):
            value = shell_value(value)
        return spell(name, True if name in _SWITCHES else value)

    return _MARK.sub(one, message)


def as_keyword(name: str, value: str | bool | None) -> str:
    return f"`{name}`" if value is None else f"{name}={value!r}"


class InputError(ValueError):
    """Input that cannot be used. The message names the file, the place and the fix.

    As a string, the error speaks of Python's keywords. `marked` is the message as it was written.
    """

    @property
    def marked(self) -> str:
        return super().__str__()

    @property
    def with_flags(self) -> str:
        return with_flags(self.marked)

    def __str__(self) -> str:
        return respelled(self.marked, as_keyword)


@contextmanager
def errors_in(place: str) -> Iterator[None]:
    """Name the file, or the place in it, in an error that does not know where it arose."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error.marked}") from None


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
