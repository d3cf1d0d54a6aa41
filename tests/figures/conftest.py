import json
from types import SimpleNamespace

import pytest

import visualizer as sw
from tests.support import SUBMISSION, TRUTH, squares


@pytest.fixture(scope="session")
def results(tmp_path_factory):
    """One result of each kind. The submission has markup in its name, two runs, and a label that draws a notice."""
    folder = tmp_path_factory.mktemp("results")
    truth, submission, shapes = (folder / name for name in ("truth.csv", "<img src=x>.csv", "map.geojson"))
    exact = "".join(f"10,{line}\n" for line in TRUTH.splitlines()[1:])
    truth.write_text(TRUTH)
    submission.write_text((SUBMISSION + exact).replace("New Bay", "new bay"))
    shapes.write_text(json.dumps(squares("Old Town", "New Bay", "<img src=y>")))
    card = sw.score(truth, submission)
    return SimpleNamespace(
        card=card,
        atlas=sw.load_map(card, shapes),
        assessment=sw.assess(truth, submission, boundaries=shapes),
        comparison=sw.compare(truth, submission),
        tuning=sw.tune(truth, submission),
        ranges=sw.bench_ranges({"mine": [5, 0, 90, 12] * 4}, ["identity", "uniform"], domain=16, trials=2),
    )
