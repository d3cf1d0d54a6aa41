import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from visualizer.examples import fetching

CONTENT = b"neighborhood,count\n" * 5000


@pytest.fixture
def folder(tmp_path, monkeypatch):
    file = fetching.RemoteFile("truth", "truth.csv", "unused", hashlib.sha256(CONTENT).hexdigest())
    monkeypatch.setitem(fetching.EXAMPLES, "tiny", (file,))
    monkeypatch.setenv("SLICEWISE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "tiny"


class Host(BaseHTTPRequestHandler):
    def do_GET(self):
        kind = self.path.split("/")[1]
        self.send_response(404 if kind == "absent" else 200)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        self.wfile.write({"cut": CONTENT[:1000], "wrong": CONTENT.upper()}.get(kind, CONTENT))

    def log_message(self, *_):
        pass


@pytest.fixture
def host():
    with HTTPServer(("127.0.0.1", 0), Host) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_from_a_server_with_progress_and_then_from_the_cache(cli, folder, host):
    result = cli("fetch", "tiny", "--from", f"{host}/good")
    assert (result.code, result.out.strip()) == (0, str(folder))
    assert "95.0/95.0 kB" in result.err
    assert cli("fetch", "tiny", "--from", f"{host}/absent").code == 0
    assert (folder / "truth.csv").read_bytes() == CONTENT


def test_from_a_folder_mends_a_damaged_copy(cli, folder, write):
    write("cache/tiny/truth.csv", "damaged")
    write("mirror/deeper/truth.csv", CONTENT)
    assert cli("fetch", "tiny", "--from", "mirror").code == 0
    assert (folder / "truth.csv").read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("kind", "words"), [("wrong", "checksum is wrong"), ("cut", "it was cut"), ("absent", "status 404")]
)
def test_a_failed_download_leaves_nothing(cli, folder, host, kind, words):
    result = cli("fetch", "tiny", "--from", f"{host}/{kind}")
    assert result.code == 2
    assert words in result.err
    assert list(folder.iterdir()) == []


def test_an_unknown_example_lists_the_known(cli):
    assert "baltimore-2019" in cli("fetch", "paris").err
