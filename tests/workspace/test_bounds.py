"""The server's memory and disk stay within bounds, however long it runs."""

import io
import threading
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from tests.support import SUBMISSION, TRUTH, cards_of
from visualizer import limits
from visualizer.errors import InputError
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.model.counts import Run
from visualizer.reading.options import DataOptions
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.cache import Cache, weigh
from visualizer.workspace.jobs import Jobs
from visualizer.workspace.loading import open_dataset
from visualizer.workspace.uploads import Uploads

MIB = 2**20


def weighing(size):
    """An array that reports this many bytes, and takes one."""
    return np.broadcast_to(np.uint8(0), size)


@pytest.fixture
def workspaces(write):
    dataset = open_dataset(write("t.csv", TRUTH), [write("s.csv", SUBMISSION)], DataOptions(), Parameters())
    with closing(BrowserWorkspaces(dataset)) as opened:
        yield opened


def test_the_cache_forgets_the_least_recently_used_past_256_mib():
    cache = Cache()
    for key in "abac":
        cache.get((key,), lambda: weighing(100 * MIB))
    assert [cache.has((key,)) for key in "abc"] == [True, False, True]
    cache.get(("huge",), lambda: weighing(300 * MIB))
    assert len(cache) == 1 and cache.has(("huge",))


def test_the_cache_holds_400_results():
    cache = Cache()
    for key in range(410):
        cache.get((key,), int)
    assert len(cache) == 400 and cache.has((10,))


@pytest.mark.parametrize(
    "result",
    [
        "x" * MIB,
        {"a": [weighing(MIB)]},
        SimpleNamespace(part=("", weighing(MIB))),
        [weighing(1024)] * 1024,
        (weighing(MIB), Run(1, weighing(MIB))),
    ],
    ids=["text", "dict", "object", "long list", "beside the dataset's own counts"],
)
def test_a_result_is_weighed_wherever_its_bytes_are(result):
    assert weigh(result) == pytest.approx(MIB, rel=0.01)


def test_the_results_of_closed_data_are_forgotten(workspaces):
    cache, dataset = workspaces.shared.cache, workspaces.shared.dataset
    (card,) = cards_of(dataset)
    keys = [("plain",), (dataset.truth,), (card,), (card.run(),), ("nested", (card.submission,))]
    for key in keys:
        cache.get(key, int)
    workspaces.trim()
    assert len(cache) == 5
    workspaces.change_all(lambda dataset: dataset.without_submission("s"))
    assert [cache.has(key) for key in keys] == [True, True, False, False, False]


def test_a_result_that_failed_takes_no_room():
    cache = Cache()
    with pytest.raises(ZeroDivisionError):
        cache.get(("key",), lambda: 1 / 0)
    assert len(cache) == 0


def test_the_65th_browser_closes_the_one_used_longest_ago(workspaces, tmp_path):
    first, second, *_ = (workspaces.to_change(str(browser)) for browser in range(64))
    second.uploads.receive("batch", "a.csv", io.BytesIO(b"a"), 1)
    (upload,) = second.uploads.claim("batch")
    workspaces.trim()
    assert workspaces.to_read("0") is first and upload.exists()
    workspaces.to_change("one more")
    workspaces.trim()
    assert workspaces.to_read("1") is workspaces.shared and not upload.exists()
    assert workspaces.to_read("0") is first


@pytest.mark.parametrize(("sizes", "kept"), [([1000, 1000], "01"), ([1000, 1000, 1000], "12"), ([1, 3000], "1")])
def test_browsers_hold_2_gib_of_counts_between_them(workspaces, sizes, kept):
    def holding(name, size):
        submission = replace(workspaces.shared.dataset.submission("s"), name=name, runs=(Run(1, weighing(size * MIB)),))
        return lambda dataset: dataset.with_submission(submission)

    workspaces.change_all(holding("shared, and so not counted", 5000))
    for browser, size in enumerate(sizes):
        workspaces.to_change(str(browser)).change(holding("own", size))
    workspaces.trim()
    assert "".join(browser for browser in "012" if workspaces.to_read(browser) is not workspaces.shared) == kept


@pytest.mark.parametrize(
    ("bound", "value", "words"),
    [
        ("visualizer.limits.UPLOAD_BYTES", 3, "upload limit"),
        ("visualizer.limits.HELD_UPLOAD_BYTES", 9, "one browser may hold"),
        ("visualizer.workspace.uploads._MOST_FILES", 2, "one browser may hold"),
    ],
)
def test_uploads_are_refused_before_they_are_stored(tmp_path, monkeypatch, bound, value, words):
    monkeypatch.setattr(bound, value)
    uploads = Uploads(tmp_path)
    for name in "ab":
        uploads.receive("batch", name, io.BytesIO(b"123"), 3)
    with pytest.raises(InputError, match=words):
        uploads.receive("batch", "c", io.BytesIO(b"1234"), 4)
    assert [path.name for path in uploads.claim("batch")] == ["a", "b"]


def test_uploads_that_nothing_uses_are_deleted(workspaces):
    own, received = workspaces.to_change("a browser"), []
    own.uploads.receive("used", "more.csv", io.BytesIO(SUBMISSION.encode()), len(SUBMISSION))
    own.uploads.receive("unused", "a.csv", io.BytesIO(b"a"), 1)
    own.receive("unused", received.extend)
    (used,) = own.uploads.claim("used")
    own.amend(lambda description: description.with_files("submissions", [used]))
    assert used.exists() and not received[0].exists()
    own.remove_submission("more")
    assert not used.exists()


def test_one_long_job_runs_at_a_time():
    jobs, started, go = Jobs(Cache()), threading.Event(), threading.Event()
    first = jobs.start(lambda: started.set() or go.wait())
    started.wait()
    second = jobs.start(go.is_set)
    with pytest.raises(TimeoutError):
        second.future.result(0.05)
    go.set()
    assert first.future.result() and second.future.result()


def test_a_request_that_is_no_upload_is_small(workspaces):
    from visualizer.app.server import create_app

    client = create_app(workspaces).test_client()
    body = b" " * (limits.SETTINGS_BYTES + 1)
    assert client.post("/act/add-files", data=body, content_type="application/json").status_code == 413


def test_a_full_disk_leaves_no_part_of_an_upload(tmp_path):
    def read(_):
        raise OSError(28, "No space left on device")

    with pytest.raises(InputError, match="Make room"):
        Uploads(tmp_path).receive("batch", "a.csv", SimpleNamespace(read=read), 3)
    assert not list(tmp_path.rglob("a.csv"))
