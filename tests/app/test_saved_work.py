"""Saved work opens whole with its files gone, and a bad one changes nothing."""

import io
import json
import shutil
import zipfile
from contextlib import closing, contextmanager
from pathlib import Path

import geopandas
import pytest

import visualizer as sw
from tests.app.data_page import FEWER, RECORDS, Page, shapes, the_sample
from tests.app.test_data_keeping import HALVES
from tests.publishing.town import SPAN, using, write_plan, write_town
from tests.support import SUBMISSION, TRUTH, squares
from visualizer import limits
from visualizer.app import server
from visualizer.reading.options import DataOptions
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.loading import open_dataset

CONTENTS = "slicewise-work.json"


@contextmanager
def app_on(dataset=None):
    with closing(BrowserWorkspaces(dataset or the_sample())) as workspaces:
        yield Page(server.create_app(workspaces).test_client())


def saved(page, view=""):
    with page.client.get(f"/download/work/{view}") as answer:
        assert answer.status_code == 200, answer.text
        assert "CONFIDENTIAL" in answer.headers["Content-Disposition"]
        return answer.data


def all_of(page, **view):
    dataset = page.dataset
    scores = {item.name: page.segments(item.name, **view) for item in dataset.submissions}
    assert all(scores.values())
    return dataset.title, scores, dataset.atlas.key, dataset.public and dataset.public.counts.tolist()


def members(work):
    with zipfile.ZipFile(io.BytesIO(work)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(files):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def test_uploads_choices_made_runs_and_the_view_come_back(page):
    page.drop("truth", HALVES)
    page.drop("submissions", {"s.csv": SUBMISSION})
    page.drop("boundaries", {"map.geojson": shapes("Old Town", "Bay")})
    page.drop("aliases", {"pairs.csv": "data,map\nNew Bay,Bay\n"})
    page.drop("public_data", {"2018.csv": TRUTH.replace("2019", "2018")})
    assert not page.act("choose", ["rescale", "yes"]) and not page.act("open-draft")
    page.make_submission(grain="quarter")
    before, work = all_of(page, grain="quarter"), saved(page, "compare?grain=quarter&ft=0.03&simulated=1")
    assert b"CONFIDENTIAL" in members(work)["README.txt"] and len(before[1]) == 2
    with app_on() as other:
        for zone, content in [("work", work), ("add-submissions", None)]:
            # The second time it is saved from the copy, and was unpacked and packed again on the way.
            again = content or packed({f"work/{name}": file for name, file in members(saved(other)).items()})
            other.client.put("/upload?batch=b&name=w.zip", data=again)
            answer = other.client.post("/act/draft-files", json={"role": zone, "batch": "b"}).json
            assert answer == {"go": "/compare?grain=quarter&ft=0.03" if content else "/"}
            assert all_of(other, grain="quarter") == before and other.config == page.config
            assert "These files and choices are open" in other.text("/panel/open-state")


@pytest.mark.parametrize("truth", ["parts", "parts/h*.csv", "both.zip/t.csv"])
def test_the_servers_files_are_packed_and_no_path_or_neighbour_is(truth, write, tmp_path, cli, monkeypatch):
    for name, content in {**HALVES, "secret.docx": "private"}.items():
        write(f"own/parts/{name}", content)
    Path("own/both.zip").write_bytes(packed({"t.csv": TRUTH, "u.csv": SUBMISSION}))
    geopandas.GeoDataFrame.from_features(squares("Old Town", "New Bay"), crs=4326).to_file("own/areas.shp")
    options, parameters = DataOptions(boundaries="own/areas.shp"), sw.Parameters(bias_threshold=5)
    with app_on(open_dataset(f"own/{truth}", [write("own/s.csv", SUBMISSION)], options, parameters)) as page:
        before, work = all_of(page), saved(page, "assess?epsilon=1")
    assert "secret" not in " ".join(members(work)) and tmp_path.name.encode() not in members(work)[CONTENTS]
    shutil.rmtree("own")
    Path("work.zip").write_bytes(work)

    def serve(dataset, host, port, ready, **_):
        ready("http://127.0.0.1:1/?token=t")
        with app_on(dataset) as other:
            assert all_of(other) == before and members(saved(other)).keys() == members(work).keys()
        folders.append(Path(dataset.origin.path).parent)

    folders = []
    monkeypatch.setattr(server, "serve", serve)
    result = cli("serve", "work.zip", "--no-browser")
    assert "at http://127.0.0.1:1/assess?epsilon=1&token=t" in result.out and "uploads" not in result.err
    assert not folders[0].exists()
    assert "Give it alone" in cli("serve", "work.zip", "--period", "year").err


@pytest.mark.parametrize("release", ["out", "out/counts.csv"])
def test_a_release_comes_back_with_the_map_that_it_found(release, write):
    write_town()
    write_plan(using("laplace"))
    sw.release("calls.csv", "plan.toml", **SPAN, output="out")
    with app_on(open_dataset("calls.csv", [release], DataOptions(), sw.Parameters(), for_views=True)) as page:
        before, work = all_of(page), saved(page)
    shutil.rmtree("out")
    for name in ("calls.csv", "map.geojson", "plan.toml"):
        Path(name).unlink()
    with app_on() as other:
        assert not other.drop("work", {"w.zip": work}) and all_of(other) == before and before[2]


def test_a_file_that_changed_on_disk_is_not_saved_as_if_it_were_the_open_one(page, write):
    write("noisy.csv", TRUTH)
    assert "noisy.csv: it has changed since it was opened" in page.client.get("/download/work/").text


def edited(**changes):
    return lambda files: packed(files | {CONTENTS: json.dumps(json.loads(files[CONTENTS]) | changes)})


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda files: packed(files)[:-200], "damaged or cut short"),
        (lambda files: b"PK" + bytes(99), "neither saved work nor a config"),
        (lambda files: packed(files | {CONTENTS: "{"}), "is damaged"),
        (lambda files: packed(files | {"made/1.bin": b"x"}), "is damaged"),
        (lambda files: packed(files | {"files/1/own.csv": TRUTH.replace("60", "x")}), "cannot be opened. own.csv"),
        (lambda files: packed(files | {"files/1/zeros": bytes(2**21)}), "past the limit"),
        (lambda files: packed(files | {"files/1/../../x.csv": "x"}), "outside itself"),
        (lambda files: packed(files | {"files/1/C:x.csv": "x"}), "outside itself"),
        (edited(version=2), "Upgrade Slicewise"),
        (edited(submissions=[1]), "is damaged"),
        (edited(truth="/data/own.csv"), "outside itself"),
        (edited(truth="files/1/..\\own.csv"), "outside itself"),
        (edited(options={"labels": "own.csv"}), "outside itself"),
        (edited(options={"crs": "+init=own.csv"}), "outside itself"),
    ],
)
def test_a_bad_one_gets_one_error_and_nothing_is_lost(page, spoil, said, monkeypatch):
    page.make_submission()
    bad = spoil(members(saved(page)))
    assert not page.drop("add-submissions", {"more.csv": TRUTH})
    before, held = all_of(page), page.workspace.uploads.room
    with monkeypatch.context() as patch:
        patch.setattr(limits, "HELD_UPLOAD_BYTES", 2**20)
        error = page.drop("work", {"w.zip": bad})
    assert error.startswith("w.zip: ") and said in error
    assert all_of(page) == before and page.workspace.uploads.room == held


def test_a_config_names_dropped_files_and_its_paths_are_not_followed(page, write):
    config = f"truth = 'C:\\data\\t.csv'\nsubmissions = ['{Path(write('s.csv', FEWER)).absolute()}']\n"
    config = {"slicewise.toml": config + "count = 'none'\ntype = ['Age, years']\nbias_threshold = 7\n"}
    before = all_of(page)
    assert "it names s.csv" in page.drop("work", config | {"t.csv": RECORDS})
    assert "does not name x.csv" in page.drop("work", config | dict.fromkeys(["t.csv", "s.csv", "x.csv"], RECORDS))
    assert all_of(page) == before
    assert not page.drop("truth", {"t.csv": RECORDS})
    for name, content in (config | {"s.csv": RECORDS}).items():
        page.client.put(f"/upload?batch=b&name={name}", data=content)
    assert page.client.post("/act/draft-files", json={"role": "work", "batch": "b"}).json == {"go": "/data?bpt=7.0"}
    assert page.score("s") == 2 and page.config["type"] == ["Age, years"]


def test_a_link_says_when_its_data_is_gone(page):
    assert page.client.get("/page/").json["respelled"] == {}
    page.open(TRUTH, SUBMISSION)
    keys = page.client.get("/page/").json["respelled"]
    assert keys == {"data": "t"} and "not open" not in page.text("/page/?data=t")
    with app_on() as restarted:
        said = restarted.client.get("/page/", query_string=keys).json
        assert "is for 't', which is not open" in str(said["content"]) and "drop your saved work" in str(
            said["content"]
        )
        assert [panel["name"] for panel in said["panels"]] == ["status"]
        assert "is for 't'" in (data := restarted.text("/page/data?data=t")) and "Ground truth" in data


def test_the_page_says_what_is_not_saved(page):
    page.make_submission()
    page.workspace.benchmarks["maps"].show(sw.Results("maps", {}, {}, []))
    said = page.client.get("/panel/keep-work").text
    assert "the submissions made here" in said and "leaves out benchmark results" in said
    with app_on() as other:
        other.drop("work", {"w.zip": saved(page)})
        assert len(other.dataset.submissions) == 2
        assert page.client.get("/download/benchmark.json").status_code == 200
        assert other.client.get("/download/benchmark.json").status_code == 400
