"""What mwem-star, ahp-star and auto learned from simulated shapes. `python -m benchmarks.learning` rebuilds it."""

import json
import math
from functools import cache
from pathlib import Path
from typing import Any

from visualizer.mechanisms.budget import Budget
from visualizer.mechanisms.histograms.groups import Histogram

FILE = Path(__file__).with_name("learned.json")


@cache
def learned() -> dict[str, dict[str, Any]]:
    """The tree of auto, and the other algorithms' tables for "1" and "2" dimensions."""
    return dict(json.loads(FILE.read_text("utf-8")))


def tuned(name: str, data: Histogram, budget: Budget) -> dict[str, Any]:
    """The parameters that did best at the nearest records × epsilon, on such queries. The total is public or bought."""
    signal = data.total(budget) * budget.epsilon
    table = learned()[name][str(data.counts.ndim)]["cells" if data.workload.mean_cells == 1 else "ranges"]
    return dict(min(table, key=lambda row: abs(math.log(row["signal"] / signal)))["parameters"])
