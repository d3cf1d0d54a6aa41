from benchmarks.choosing import SCALES, regrets


def test_auto_beats_the_best_fixed_algorithm_on_four_of_the_ten_scales(real):
    """A quick guard against a worse choice, on three trials. It does not show that these limits hold on all ten
    scales: `python -m benchmarks.choosing` measures those, and docs/algorithms.md has the figures.
    """
    table = regrets(real / "dpbench", "1024", trials=3, scales=SCALES[::3])
    ratios = table.loc["auto"] / table.drop("auto").min()
    assert ratios["overall"] <= 0.92 and ratios["prefix"] <= 1.05 and ratios["identity"] <= 1.05, ratios
