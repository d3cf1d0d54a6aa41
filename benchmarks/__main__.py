"""python -m benchmarks [GROUP]...: each figure beside its baseline, as a Markdown table. For Linux."""

import argparse
import os
import sys
import tempfile
import traceback
from pathlib import Path

from benchmarks import counts_page, load, pages, planning, release, scoring
from benchmarks.inputs import Inputs

GROUPS = {
    "scoring": scoring.measure,
    "release": release.measure,
    "pages": pages.measure,
    "counts": counts_page.measure,
    "nation": pages.measure_nation,
    "load": load.measure,
    "planning": planning.measure,
    "large": release.measure_large,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"any of {', '.join(GROUPS)}; all by default")
    parser.add_argument(
        "--data",
        type=Path,
        default=os.environ.get("SLICEWISE_REAL_DATA", "../shared/data"),
        help="the folder of real data",
    )
    parser.add_argument("--scratch", type=Path, help="keep the generated files here, for the next run")
    arguments = parser.parse_args()
    if not (arguments.data / "baltimore").is_dir() or not GROUPS.keys() >= set(arguments.groups):
        parser.error("give known groups, and --data with the folder that docs/development.md describes")
    print("| Work | Slicewise | Baseline | Ratio | Target | Met |\n|---|--:|--:|--:|--:|---|")
    missed = False
    if arguments.scratch:
        arguments.scratch.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        inputs = Inputs(arguments.data.resolve(), arguments.scratch or Path(folder))
        for group in arguments.groups or GROUPS:
            try:
                for figure in GROUPS[group](inputs):
                    print(figure.row, flush=True)
                    missed |= not figure.met
            except Exception:  # One broken group must not cost the figures of the others.
                traceback.print_exc()
                print(f"| The group `{group}` failed | | | | | no |", flush=True)
                missed = True
    sys.exit(int(missed))


main()
