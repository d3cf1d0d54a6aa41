import shutil

import pytest

import visualizer as sw


def test_baltimore_by_quarter(real):
    data = sw.open(real / "baltimore/ground_truth.csv", real / "baltimore/submissions/lap.csv")
    runs = data.regroup(period="quarter").score().runs
    assert [run.total for run in runs] == pytest.approx([131.737659, 215.559074, 676.500679], abs=1e-6)
    assert runs[0].maximum == 1112


def test_fewer_type_columns_with_the_files_deleted(real, tmp_path):
    folder = tmp_path / "acs"
    folder.mkdir()
    truth, aim = (
        shutil.copyfile(real / "acs" / name, folder / name[-10:])
        for name in ("national2019.csv", "deidentified/aim_e_10_all.csv")
    )
    data = sw.open(truth, {"aim": aim}, region="PUMA", type=["SEX", "RAC1P", "EDU"])
    shutil.rmtree(folder)
    assert data.regroup(type=["SEX", "RAC1P"]).score("aim").total == pytest.approx(18.595656, abs=1e-6)
