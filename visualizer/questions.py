"""What the data does not settle is asked, with answers that can be pasted or clicked."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from visualizer.errors import InputError, with_value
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
        super().__init__("\n".join([asked, *(f"  {choice.marked}: {choice.meaning}" for choice in choices)]))
        self.asked, self.choices = asked, tuple(choices)

    def __reduce__(self) -> tuple[type["Question"], tuple[str, tuple[Choice, ...]]]:
        """It may be raised on a cluster's worker, and sent back."""
        return Question, (self.asked, self.choices)
