"""The regret of auto beside that of the best fixed algorithm, on real histograms that it never learned from.

python -m benchmarks.choosing FOLDER, where FOLDER has the histograms of the DPBench study.
"""

import sys
from collections.abc import Sequence
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

from visualizer.bench.generator import parse_domain, to_domain
from visualizer.bench.range_benchmark import RangeConditions, fitting_algorithms, one_run
from visualizer.mechanisms.workloads import make_workload
from visualizer.model.arrays import Array

SCALES = [2**power for power in range(5, 24, 2)]
WORKLOADS = {"1024": ("prefix", "identity"), "64x64": ("random-range:2000", "identity")}
TRIALS = {"1024": 10, "64x64": 3}


def _mean_error(setting: dict[str, object], shape: Array, conditions: RangeConditions) -> float:
    workload = make_workload(conditions.workload, shape.shape, conditions.seed)
    runs = (one_run(setting, shape, None, conditions, trial) for trial in range(conditions.trials))
    return float(np.mean([np.linalg.norm(workload.answer(noisy - counts)) for counts, noisy in runs]))


def regrets(folder: Path, domain: str, trials: int, scales: Sequence[int] = SCALES) -> pd.DataFrame:
    """A row for each algorithm, and a column for each workload and "overall". Regret is against the best fixed one."""
    sides, sources = parse_domain(domain), {path.stem: np.load(path) for path in sorted(folder.glob("*.npy"))}
    shapes = {name: to_domain(name, source, sides) for name, source in sources.items() if source.ndim == len(sides)}
    rows = []
    for workload, name, scale, algorithm in product(WORKLOADS[domain], shapes, scales, fitting_algorithms(len(sides))):
        setting = {"dataset": name, "domain": domain, "scale": scale, "epsilon": 1.0, "algorithm": algorithm}
        error = _mean_error(setting, shapes[name], RangeConditions(workload, trials=trials))
        rows.append(setting | {"workload": workload, "log_error": np.log(error)})
    errors = pd.DataFrame(rows).pivot_table("log_error", ["workload", "dataset", "scale"], "algorithm")
    logs = errors.sub(errors.drop(columns="auto").min(axis=1), axis=0).groupby("workload", sort=False).mean().T
    return logs.assign(overall=logs.mean(axis=1)).map(np.exp)


def main(folder: Path) -> None:
    print("| Cells | Workload | `auto` | The best fixed algorithm | Ratio |\n|---|---|--:|---|--:|")
    for domain in WORKLOADS:
        for workload, column in regrets(folder, domain, TRIALS[domain]).items():
            fixed, auto = column.drop("auto"), column["auto"]
            best = f"`{fixed.idxmin()}`, {fixed.min():.2f}"
            print(f"| {domain} | {workload} | {auto:.2f} | {best} | {auto / fixed.min():.2f} |", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
