"""From Assess's advice to the repaired run, and to its file."""

import pytest

import visualizer as sw
from tests.cli.test_improve import SHAPES, TRUE, wide
from tests.support import serving


def test_a_repair_opens_in_compare_and_downloads(visit, tmp_path):
    truth, given = tmp_path / "truth.csv", tmp_path / "noisy.csv"
    wide(TRUE).assign(Secret=0).to_csv(truth, index=False)
    SHAPES["long without zeros"].to_csv(given, index=False)
    with serving(truth, given) as address:
        tab = visit(f"{address.rstrip('/')}/assess")
        assert tab.text("#next-steps li").startswith("Gain ") and "uses the ground truth" in tab.text("#next-steps")
        _, mean, *_ = tab.rows("#next-steps")[0]
        with tab.page.expect_download() as download:
            tab.page.click("text=Download repaired CSV")
        assert download.value.suggested_filename == "noisy-repaired.csv"
        download.value.save_as(saved := tmp_path / "saved.csv")
        assert sw.score(truth, saved).mean == pytest.approx(float(mean), abs=5e-4)
        assert "Secret" not in saved.read_text()

        tab.click("text=Open in Compare")
        tab.page.wait_for_url("**/compare?*")
        tab.settle()
        assert tab.text("#pair-headline h1").startswith("noisy (repaired) at ε 2 beats noisy at ε 2")
        assert mean in tab.text("#pair-headline .stats")

        tab.page.go_back()
        tab.settle()
        tab.click("#next-steps td >> text=Drop the small counts")
        tab.page.wait_for_url("**/compare?*")
        tab.settle()
        assert "noisy (prune)" in tab.text("#pair-headline h1") and not tab.count(".shared_noise")
