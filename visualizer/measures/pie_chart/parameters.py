"""The Pie Chart metric's parameters."""

import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, TypedDict

from visualizer.errors import InputError
from visualizer.settings import checked_number, setting


@dataclass(frozen=True)
class Parameters:
    """The metric's parameters. The defaults are the challenge's."""

    frequency_threshold: float = setting(0.05, "SHARE", "FT: a type below this share is left out of the pie.")
    presence_penalty: float = setting(0.2, "POINTS", "MPP: charged for each invented slice.")
    bias_threshold: float = setting(500.0, "RECORDS", "BPT: the two totals may differ by this much.")
    bias_penalty: float = setting(0.25, "POINTS", "BP: charged once when the totals differ by more.")
    log_base: str = setting("2", "2|e", "Base of the logarithm in the Jensen-Shannon distance.")

    def __post_init__(self) -> None:
        for name in ("frequency_threshold", "presence_penalty", "bias_threshold", "bias_penalty"):
            high = math.inf if name == "bias_threshold" else 1
            object.__setattr__(self, name, checked_number(name, getattr(self, name), 0, high))
        bases = {"2": "2", "2.0": "2", "e": "e", str(math.e): "e"}
        base = bases.get(str(self.log_base).strip().lower())
        if base is None:
            raise InputError(f"`--log-base` must be 2 or e, not {self.log_base!r}.")
        object.__setattr__(self, "log_base", base)

    def changed_by(self, keywords: Mapping[str, Any]) -> "Parameters":
        return Parameters(**self.to_dict() | {name: value for name, value in keywords.items() if value is not None})

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


class MetricKeywords(TypedDict, total=False):
    """The fields of `Parameters`."""

    frequency_threshold: float | None
    presence_penalty: float | None
    bias_threshold: float | None
    bias_penalty: float | None
    log_base: str | float | None
