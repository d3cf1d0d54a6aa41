"""The app works behind a TLS proxy, and its guards still hold there."""

import shutil
import socket
import ssl
import subprocess
import threading
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPSConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest

from tests.support import PRINTED, SUBMISSION, TRUTH, Tab, serving, unavailable


class Forwarder(BaseHTTPRequestHandler):
    """Like nginx by default, it puts the app's own address in Host, and adds nothing about the public one."""

    def handle(self):
        # Chromium hangs up once on a certificate that it does not know, before it comes back.
        with suppress(ssl.SSLError, ConnectionError):
            super().handle()

    def forward(self):
        headers = {name: value for name, value in self.headers.items() if name.lower() != "host"}
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        with closing(HTTPConnection("127.0.0.1", self.server.app_port)) as app:
            app.request(self.command, self.path, body, headers)
            answer = app.getresponse()
            self.send_response_only(answer.status)
            for name, value in answer.getheaders():
                if name.lower() not in ("connection", "transfer-encoding"):
                    self.send_header(name, value)
            self.end_headers()
            self.wfile.write(answer.read())

    do_GET = do_POST = do_PUT = forward


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    if not shutil.which("openssl"):
        unavailable("the proxy's certificate needs openssl")
    folder = tmp_path_factory.mktemp("proxy")
    (folder / "truth.csv").write_text(TRUTH)
    (folder / "noisy.csv").write_text(SUBMISSION)
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=127.0.0.1"
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
    return folder


@pytest.fixture(scope="module")
def address(folder):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(folder / "cert.pem", folder / "key.pem")
    with ThreadingHTTPServer(("127.0.0.1", 0), Forwarder) as proxy:
        proxy.socket = tls.wrap_socket(proxy.socket, server_side=True, do_handshake_on_connect=False)
        with socket.create_server(("127.0.0.1", 0)) as free:
            proxy.app_port = free.getsockname()[1]
        public = f"https://127.0.0.1:{proxy.server_port}"
        with serving("truth.csv", "noisy.csv", "--public-url", public, cwd=folder, port=proxy.app_port) as home:
            printed = PRINTED[home]
            assert printed.startswith(f"{public}/?token=")
            threading.Thread(target=proxy.serve_forever, args=[0.02], daemon=True).start()
            yield printed
            proxy.shutdown()


def test_a_browser_reads_and_uploads_through_the_proxy(address, browser, write):
    tab = Tab(browser.new_context(ignore_https_errors=True), address, 1440, 900)
    with tab.page.context as context:
        assert "token" not in tab.page.url and tab.text("h1").startswith("noisy")
        assert [cookie["secure"] for cookie in context.cookies() if "access" in cookie["name"]] == [True]
        tab.click("nav >> text=Data")
        tab.upload("add-submissions", write("noisy.csv", TRUTH))
        tab.click("nav >> text=Explore")
        assert tab.text("h1") == "noisy scores 4.000 of 4" and tab.faults == []


def test_the_proxy_lets_in_neither_strangers_nor_other_sites(address, folder):
    parts = urlsplit(address)
    tls = ssl.create_default_context(cafile=folder / "cert.pem")
    tls.check_hostname = False

    def get(path, headers):
        with closing(HTTPSConnection(parts.netloc, context=tls)) as proxy:
            proxy.request("GET", path, headers=headers)
            with proxy.getresponse() as answer:
                answer.read()
                return answer

    def status(headers):
        return get("/download/segments.csv", headers).status

    holder = {"Cookie": get(f"/?{parts.query}", {}).getheader("Set-Cookie").partition(";")[0]}
    own = {"Origin": f"https://{parts.netloc}"}
    rebound = {"Origin": "https://rebound.invalid", "Sec-Fetch-Site": "same-origin"}
    assert status(holder | own) == 200
    assert [status(headers) for headers in ({}, own, rebound)] == [403] * 3
    for foreign in (
        {"Origin": "https://other.invalid", "X-Forwarded-Host": "other.invalid"},
        {"Origin": f"http://{parts.netloc}"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Mode": "no-cors"},
    ):
        assert status(holder | foreign) == 403


@pytest.mark.parametrize(
    ("url", "said"),
    [
        ("name.invalid", "Give an address with no path"),
        ("https://name.invalid/app", "Give an address with no path"),
        ("https://name.invalid", "needs --port"),
    ],
)
def test_a_public_url_that_cannot_work_is_refused(cli, url, said):
    result = cli("serve", "--no-browser", "--public-url", url)
    assert result.code == 2 and said in result.err
