"""A release takes its options from the plan, so that is where its questions are answered."""

import json
from collections.abc import Sequence

from visualizer.questions import Choice, Question
from visualizer.reading.plans.plan import READING_OPTIONS

_OF_THE_RELEASE = ("since", "until", "accept")


class PlanQuestion(Question):
    """`where` has the plan's own rules, which an answer's line keeps."""

    def __init__(self, asked: str, choices: Sequence[Choice], where: Sequence[str] = ()) -> None:
        self._where = where
        possible = [choice for choice in choices if choice.options.keys() <= {*READING_OPTIONS, *_OF_THE_RELEASE}]
        super().__init__(asked if possible else f"{asked} A plan cannot settle that, so correct the data.", possible)

    def plan_lines(self, choice: Choice) -> dict[str, str]:
        values = {name: [*self._where, value] if name == "where" else value for name, value in choice.options.items()}
        # TOML writes text, lists and truth values as JSON does.
        return {
            name: f"{name} = {json.dumps(value, ensure_ascii=False)}"
            for name, value in values.items()
            if name not in _OF_THE_RELEASE
        }
