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
    """Take what a docstring leaves out from `models`: the result from the first, arguments and errors from the last."""

    def complete(function: Function) -> Function:
        sources = [_sections(item) for item in models] + [_sections(function)]
        known = {found[1]: found[0] for source in sources for found in _ARGUMENT.finditer(source.get("Args:", ""))}
        returns = sources[-1].get("Returns:") or sources[0].get("Returns:", "")
        raises = next(source["Raises:"] for source in reversed(sources) if "Raises:" in source)
        arguments = [known[name] for name in inspect.signature(function).parameters if name in known]
        *summary, example = (
            text for title, text in sources[-1].items() if title not in ("Args:", "Returns:", "Raises:")
        )
        function.__doc__ = "\n\n".join(
            filter(None, [*summary, "\n".join(["Args:", *arguments]), returns, raises, example])
        )
        return function

    return complete
