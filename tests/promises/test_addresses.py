"""The keys of the app's URLs that the released manual shows keep working."""

import json

import pytest

from tests.support import SUBMISSION, TRUTH, serving, squares

# Each key must reach the control that shows it.
KEYS = {
    "/": {"submission": "other", "epsilon": "2", "period": "2019-02", "colour": "jsd"},
    "/assess": {"submission": "other", "period": "2019-02", "trust": "0.5", "tolerance": "0.4", "records": "7"},
    "/compare": {"a": "other@2", "b": "noisy@1", "period": "2019-02"},
    "/tune": {"submission": "other", "ft": "0.1", "mpp": "0.5", "bpt": "100", "bp": "0.4", "base": "e"},
    "/benchmark": {"epsilons": "3,4", "trials": "3", "records": "7"},
    "/benchmark?bench=ranges": {"domain": "256", "workload": "identity", "scales": "50", "total": "public"},
}
SHOWN = """(key) => [...document.getElementsByName(key)]
    .filter((control) => !control.matches("button[aria-pressed=false]")).map((control) => control.value)"""


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("addresses")
    later = SUBMISSION.partition("\n")[2]
    files = {
        "truth.csv": TRUTH,
        "noisy.csv": SUBMISSION,
        "other.csv": SUBMISSION.replace("\n1.0", "\n2.0") + later.replace("1.0,", "5.0,"),
        "map.geojson": json.dumps(squares("Old Town", "New Bay")),
    }
    for name, text in files.items():
        (folder / name).write_text(text)
    # --no-token is the changelog's step for a program that asks for these addresses.
    with serving(
        "truth.csv", "noisy.csv", "other.csv", "--boundaries", "map.geojson", "--no-token", cwd=folder
    ) as address:
        yield address.rstrip("/")


@pytest.mark.parametrize("page", KEYS)
def test_keys_reach_their_controls(address, visit, page):
    query = "&".join(f"{key}={value}" for key, value in KEYS[page].items())
    tab = visit(f"{address}{page}{'&' if '?' in page else '?'}{query}")
    assert {key: value for key, value in KEYS[page].items() if value not in tab.page.evaluate(SHOWN, key)} == {}
    assert "does not fit" not in tab.text("main")


def test_keys_without_a_control(address, visit):
    tab = visit(f"{address}/assess?seed=minus")
    assert "does not fit" in tab.text("main")
    for region in ("Old Town", "New Bay"):
        assert region in tab.open(f"{address}/?region={region}").text("#segment")
    assert tab.open(f"{address}/tune?experiments=1").count(".chart") > tab.open(f"{address}/tune").count(".chart")


def test_keys_of_the_one_histogram_run(address, visit):
    keys = {"shape": "spikes", "algorithm": "h", "noise": "1", "scale": "1000", "range": "3-9"}
    tab = visit(f"{address}/benchmark?bench=ranges&" + "&".join(map("=".join, keys.items())))
    assert {key: value for key, value in keys.items() if value not in tab.page.evaluate(SHOWN, key)} == {}
