"""What the data does not settle is asked, with answers that can be pasted or clicked."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from visualizer.errors import CellError, InputError, with_value
from visualizer.settings import flag


class Choice(NamedTuple):
    """One answer: data options by name, with values as the command line takes them, and what it would mean.

    A `where` is added to those that were given, and any other option takes the place of its namesake.
    """

    options: Mapping[str, str | bool]
    meaning: str

    @property
    def marked(self) -> str:
        return " ".join(
            with_value(flag(name), value) if isinstance(value, str) else f"`{flag(name)}`"
            for name, value in self.options.items()
        )


class Question(InputError):
    """`asked` names the file and what is in doubt. The likeliest choice comes first."""

    def __init__(self, asked: str, choices: Sequence[Choice]) -> None:
        self.asked, self.choices = asked, tuple(choices)
        super().__init__("\n".join([asked, *(f"  {self._answer(choice)}: {choice.meaning}" for choice in choices)]))

    def plan_lines(self, choice: Choice) -> dict[str, str]:
        """Those of a choice's options that must be written in a plan, each with its line there."""
        return {}

    def _answer(self, choice: Choice) -> str:
        lines = self.plan_lines(choice)
        others = Choice({name: value for name, value in choice.options.items() if name not in lines}, "").marked
        return " and ".join(filter(None, [*(f"`{line}` in the plan" for line in lines.values()), others]))

    def __reduce__(self) -> tuple[type["Question"], tuple[str, tuple[Choice, ...]]]:
        """It may be raised on a cluster's worker, and sent back."""
        return Question, (self.asked, self.choices)


class DoubtfulCellError(CellError):
    """A value that reads several ways. Whoever knows its place turns it into a Question."""

    def __init__(self, doubt: str, choices: Sequence[Choice]) -> None:
        super().__init__(doubt)
        self.choices = choices
