import math

from benchmarks.reference import against_reference


def test_errors_against_the_studys_own_code(real):
    table = against_reference(real / "dpbench")
    assert len(table) == 152
    fixed = table[table.algorithm.isin(["identity", "uniform", "h", "hb", "privelet"])]
    # Three standard errors of the difference, since 61 settings are tested at once.
    allowed = 0.05 * fixed.reference + 3 * fixed.standard_error
    assert (fixed.mean_error <= fixed.reference + allowed).all()
    assert (fixed.mean_error >= fixed.reference - allowed)[fixed.algorithm != "hb"].all()
    ratios = table.groupby("algorithm").log_ratio.mean().drop("efpa").map(math.exp)
    assert ratios.between(0.6, 1.25).all(), ratios
