"""An argument that several public functions take is explained once, and `help()` shows that on each."""

import inspect
import re
from collections.abc import Callable
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])
_ARGUMENT = re.compile(r"^    \**(\w+): .*(?:\n {8}.*)*", re.MULTILINE)


def _sections(function: Callable[..., Any]) -> dict[str, str]:
    """A docstring's paragraphs, by their first lines."""
    return {text.partition("\n")[0]: text for text in (inspect.getdoc(function) or "").split("\n\n")}


def documented_like(*models: Callable[..., Any]) -> Callable[[Function], Function]:
    """Take the arguments, result and errors that a docstring leaves out from the first of `models` to have them."""

    def complete(function: Function) -> Function:
        sources = [_sections(item) for item in (*reversed(models), function)]
        known = {found[1]: found[0] for source in sources for found in _ARGUMENT.finditer(source.get("Args:", ""))}
        shared = {title: source[title] for title in ("Returns:", "Raises:") for source in sources if title in source}
        arguments = [known[name] for name in inspect.signature(function).parameters if name in known]
        *summary, example = (text for title, text in sources[-1].items() if title not in ("Args:", *shared))
        function.__doc__ = "\n\n".join([*summary, "\n".join(["Args:", *arguments]), *shared.values(), example])
        return function

    return complete
