import numpy as np
import pytest
from scipy import stats

import visualizer as sw
from visualizer.bench.generator import draw_records, to_domain
from visualizer.bench.range_benchmark import RangeConditions, measure
from visualizer.bench.results import Results, welch_p
from visualizer.bench.sources import read_histogram
from visualizer.bench.study import study_findings


def test_shape_scale_and_domain_are_separate():
    assert to_domain("a", np.array([1.0, 1, 2, 4]), (2,)) == pytest.approx([0.25, 0.75])
    assert to_domain("a", np.array([3.0, 6, 3]), (2,)) == pytest.approx([0.5, 0.5])
    grid = np.arange(24.0).reshape(4, 6)
    shape = to_domain("a", grid, (2, 3))
    assert shape == pytest.approx(grid.reshape(2, 2, 3, 2).sum(axis=(1, 3)) / grid.sum())
    assert draw_records(shape, 12345, np.random.default_rng(0)).sum() == 12345


def measured(algorithm, shape, **conditions):
    setting = {"dataset": "a", "domain": str(len(shape)), "scale": 1000, "epsilon": 0.5, "algorithm": algorithm}
    return measure(setting, shape, None, RangeConditions(**conditions))


def test_identity_has_its_known_error():
    row = measured("identity", np.full(64, 1 / 64), workload="prefix", trials=2000)
    assert np.sqrt(np.mean(np.square(row["losses"]))) == pytest.approx(np.sqrt(64 * 65) / (0.5 * 1000 * 64), rel=0.03)
    row = measured("identity", np.full(64, 1 / 64), workload="identity", norm="l1", trials=200)
    assert row["mean_error"] == pytest.approx(1 / (0.5 * 1000), rel=0.03) and row["bias_share"] < 0.03


def test_uniform_is_all_bias_on_a_spike():
    assert measured("uniform", np.eye(64)[0], workload="prefix")["bias_share"] > 0.99


def test_welch():
    one, other = [1.0, 2, 4, 3], [3.0, 9, 5, 6, 8]
    assert welch_p(one, other) == pytest.approx(stats.ttest_ind(one, other, equal_var=False).pvalue)
    assert (welch_p([1, 1], [1, 1]), welch_p([1, 1], [2, 2])) == (1, 0)


def test_competitive_sets_regret_and_findings():
    means = {100: {"dawa": 1, "identity": 4, "uniform": 1.001}, 10**6: {"dawa": 9, "identity": 1, "uniform": 99}}
    rows = [
        {
            "dataset": "a",
            "domain": "8",
            "scale": scale,
            "epsilon": 1,
            "algorithm": name,
            "mean_error": mean,
            "losses": [mean - 0.1, mean, mean + 0.1],
        }
        for scale, errors in means.items()
        for name, mean in errors.items()
    ]
    results = Results("ranges", {}, {}, rows)
    assert [(row["algorithm"], row["baselines_beaten"]) for row in results.rows if row["competitive"]] == [
        ("dawa", False),
        ("uniform", False),
        ("identity", False),
    ]
    assert results.regret == pytest.approx({"identity": 2, "dawa": 3, "uniform": (1.001 * 99) ** 0.5})
    assert [finding.holds for finding in study_findings(results)] == [True, None, True, True]


@pytest.mark.parametrize(
    "text",
    [
        "3\n0\n1200\n",
        "3,0,1200\n",
        "count\r\n3\r\n0\r\n1200\r\n",
        "\ufeffTitle\n\nbin;count\n1;3,0\n2;0\n3;1.200\nTotal;1203\n",
        ",0\n0,3\n1,0\n2,1200\n",
        "a\t3\nb\t0\nc\t1200\n",
    ],
)
def test_a_histogram_as_people_save_it(write, text):
    assert read_histogram(write("h.csv", text)).tolist() == [3, 0, 1200]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("1\n-2\n", "row 2, column 1"),
        ("1,2,3\n4,,6\n", "row 2, column 2"),
        ("0,5\n1,7\n2,9\n", "two columns"),
        ("0\n0\n", "0 records"),
        ("bin,count\nlow,n/a\nhigh,2\n", "row 2, column 2"),
        ("NaN\n1\n2\n", "row 1"),
        ("1\n\n2\n", "row 2"),
        ("count\n\n2\n3\n", "row 2"),
        (",2,3\n4,5,6\n7,8,9\n", "row 1, column 1"),
        ("#DIV/0!,2,3\n4,5,6\n", "row 1"),
        ("", "no counts"),
        (b"\x93NUMPY\x01\x00junk", "numpy.save"),
    ],
)
def test_a_bad_histogram(write, content, words):
    with pytest.raises(sw.InputError, match=words):
        read_histogram(write("h.csv", content))
