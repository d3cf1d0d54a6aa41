"""Errors and CPU time of fifteen algorithms beside those of the DPBench study's own code.

python -m benchmarks.reference FOLDER, where FOLDER has the study's histograms and reference-errors.csv.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

import visualizer as sw
from visualizer.bench.results import Results
from visualizer.bench.study import study_findings


def against_reference(folder: Path, trials: int = 100, *, say_findings: bool = False) -> pd.DataFrame:
    reference = pd.read_csv(folder / "reference-errors.csv", dtype={"domain": str})
    rows = []
    for domain, grid in reference.groupby("domain"):
        results: Results = sw.bench_ranges(
            [folder / f"{name}.npy" for name in grid.dataset.unique()],
            list(grid.algorithm.unique()),
            epsilon=0.1,
            scale=grid.scale.unique().tolist(),
            domain=str(domain),
            public_total=True,
            trials=trials,
        )
        rows += [row | {"variance_of_mean": np.var(row["losses"], ddof=1) / trials} for row in results.rows]
        for finding in study_findings(results) if say_findings else ():
            print(f"{domain}: {finding.title}. {finding.evidence}")
    theirs = reference.rename(columns={"mean_error": "reference", "seconds_per_run": "reference_seconds"})
    keys = ["dataset", "scale", "algorithm"]
    table = pd.DataFrame(rows).merge(theirs[[*keys, "reference", "std_error_of_mean", "reference_seconds"]], on=keys)
    return table.assign(
        standard_error=np.sqrt(table.variance_of_mean + table.std_error_of_mean**2),
        log_ratio=np.log(table.mean_error / table.reference),
    )


def main(folder: Path) -> None:
    table = against_reference(folder, say_findings=True)
    print(
        "\n| Algorithm | Settings | Error ÷ reference | Range | CPU ms | Reference CPU ms |\n|---|--:|--:|--:|--:|--:|"
    )
    for name, rows in table.groupby("algorithm"):
        ratio, low, high = np.exp([rows.log_ratio.mean(), rows.log_ratio.min(), rows.log_ratio.max()])
        ours, theirs = 1000 * rows.seconds_per_run.mean(), 1000 * rows.reference_seconds.mean()
        print(f"| {name} | {len(rows)} | {ratio:.2f} | {low:.2f} to {high:.2f} | {ours:.1f} | {theirs:.1f} |")
    ours, theirs = table.seconds_per_run.sum(), table.reference_seconds.sum()
    print(f"\nOne run of every setting: {ours:.2f} s of CPU against {theirs:.1f} s, a ratio of {ours / theirs:.3f}.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
