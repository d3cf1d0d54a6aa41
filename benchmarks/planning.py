"""The default search for a release, and a large release, each beside the last version of Slicewise."""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.inputs import Inputs
from benchmarks.measuring import Cost, Figure, costs
from benchmarks.release import both_costs, now_and_then

_REGIONS, _TYPES = [f"Region {number}" for number in range(10_000)], [f"Type {number}" for number in range(30)]
# Of version 1, which both versions read.
_PLAN = """version = 1
mechanism = "{mechanism}"
epsilon = 1.0
max_records = 3
period = "month"
planned_on = []
reading = {{ region = "region", time = ["year", "month"] }}
regions = {{ list = {regions} }}
types = {{ list = {types} }}
"""


def _simulated_counts(inputs: Inputs) -> Path:
    if not (path := inputs.scratch / "to-release.csv").exists():
        rng, mix = np.random.default_rng(0), 1 / np.arange(1, len(_TYPES) + 1) ** 1.1
        keys = pd.MultiIndex.from_product([_REGIONS, [2020], range(1, 13)], names=["region", "year", "month"])
        sizes = np.repeat(rng.lognormal(5, 1, len(_REGIONS)), 12)
        pd.DataFrame(rng.poisson(np.outer(sizes, mix / mix.sum())), keys, _TYPES).to_csv(path)
    return path


def _release(slicewise: list[object], counts: Path, mechanism: str, folder: Path) -> list[object]:
    """The ledger and the user's bookmarks to it stay in `folder`."""
    (plan := folder / "plan.toml").write_text(
        _PLAN.format(mechanism=mechanism, regions=json.dumps(_REGIONS), types=json.dumps(_TYPES))
    )
    arguments = ["release", counts, "--plan", plan, "--since", "2020-01", "--until", "2020-12", "-o", folder / "out"]
    return ["env", f"SLICEWISE_STATE={folder / 'state'}", *slicewise, *arguments]


def _check_same_advice(now: Cost, then: Cost) -> None:
    """Speed counts only with the same results.

    The catch-all type gives other noise to the levels that do not group it, and `adaptive` has changed a little.
    """
    ours, theirs = (json.loads(cost.outputs[0]) for cost in (now, then))
    if ours["sentence"] != theirs["sentence"]:
        raise ValueError(f"The advice is {ours['sentence']!r}, and was {theirs['sentence']!r} in the release")
    grouped = min(option["types"] for option in ours["options"])
    for option, earlier in zip(ours["options"], theirs["options"], strict=True):
        gap = abs(option["mean"] - earlier["mean"])
        if option["key"] != earlier["key"] or (option["types"] == grouped and gap > 0.005):
            raise ValueError(f"An option is {option}, and was {earlier} in the release")


def measure(inputs: Inputs) -> Iterator[Figure]:
    truth, _, shapes = inputs.baltimore
    now, then = both_costs(inputs, ["plan", truth, "--boundaries", shapes, "--json"], 1)
    _check_same_advice(now, then)
    yield Figure("The default `plan` on Baltimore, beside the release", "s", now.seconds, then.seconds, 0.5)
    for mechanism in ("laplace", "adaptive"):
        with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
            commands = [
                _release(slicewise, _simulated_counts(inputs), mechanism, Path(folder))
                for slicewise, folder in zip(now_and_then(inputs), (one, other), strict=True)
            ]
            now, then = costs(commands, 1, warm_up=False)
        work = f"`release` by {mechanism}, 10,000 regions × 12 months × 30 types, beside the release"
        yield Figure(work, "s", now.seconds, then.seconds, 0.7)
