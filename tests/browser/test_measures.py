"""Compare and Benchmark say when the measures disagree, and rank by the one that is chosen."""

from tests.comparison.test_ranking_by_measure import DISAGREE, DOUBLED, NEAR, TRUTH
from tests.support import ROOT, serving

PLUGINS = """
def doubled(counts, epsilon, **_):
    return counts * 2.0

def near(counts, epsilon, **_):
    return counts + [-5.0, 3]
"""


def test_changing_the_measure_changes_the_winner(visit, write, cli, tmp_path):
    tables = {"truth": TRUTH, "doubled": DOUBLED, "near": NEAR}
    files = [write(f"{name}.csv", counts.to_csv(index=False)) for name, counts in tables.items()]
    write("fixed.py", PLUGINS)
    words = "--mechanisms fixed:doubled,fixed:near --epsilon 1 --trials 2 --workers 1 --measure mae -o saved.json"
    assert DISAGREE in cli("bench", "maps", "truth.csv", *words.split()).out

    with serving(*files) as address:
        tab = visit(address + "compare")
        assert tab.text("h1").startswith("doubled beats near") and tab.text(".disagreement").startswith(DISAGREE)
        tab.choose("rank", "mae")
        assert tab.text("h1").startswith("near beats doubled by 46.000")

        tab.page.goto(address + "benchmark")
        tab.settle()
        tab.upload("results", tmp_path / "saved.json")
        assert tab.text("h1") == "fixed:near does best overall, judged by the typical error in a count"
        assert tab.text(".disagreement").startswith(DISAGREE)
        tab.choose("rank", "pie")
        assert tab.text("h1") == "fixed:doubled does best overall"

        tab.upload("results", ROOT / "tests/bench/version-1-maps.json")
        assert tab.count(".disagreement") == 0
        tab.choose("rank", "tvd")
        assert "hold only the Pie Chart score" in tab.text(".disagreement") and "judged" not in tab.text("h1")
