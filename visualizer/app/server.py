"""Putting the app together, and serving it."""

import errno
import logging
import mimetypes
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import closing, nullcontext
from urllib.parse import quote

import flask
import plotly
from dash import Dash, html
from waitress.server import create_server

from visualizer import limits
from visualizer.app.core.guards import add_browser_cookie, add_guards, is_loopback
from visualizer.app.core.routes import ROUTES
from visualizer.app.core.tokens import new_token, own_token
from visualizer.errors import InputError
from visualizer.resources import ASSETS
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.dataset import OpenDataset
from visualizer.workspace.watching import watching

DEFAULT_PORT = 8050
_FILE_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}

# Inline, since a browser fetches the icon again whenever the URL changes.
_ICON = "data:image/svg+xml," + quote((ASSETS / "icon.svg").read_text())
# Our script comes before Dash's, so that the first page is fetched while Dash starts.
_INDEX = f"""<!DOCTYPE html>
<html lang="en">
<head>{{%metas%}}<title>{{%title%}}</title><link rel="icon" href="{_ICON}">
<link rel="stylesheet" href="/assets/all.css"></head>
<body>{{%app_entry%}}{{%config%}}
<script src="/assets/all.js" data-plotly="/plotly/{plotly.__version__}.js"></script>
{{%scripts%}}{{%renderer%}}</body>
</html>"""


def create_app(
    workspaces: BrowserWorkspaces, token: str | None = None, public_origin: str | None = None, *, local: bool = False
) -> flask.Flask:
    # On Windows, Python takes these from the registry, which may say text/plain. Browsers then refuse the file.
    for suffix, kind in _FILE_TYPES.items():
        mimetypes.add_type(kind, suffix)
    server = flask.Flask(__name__, static_folder=None)
    server.config.update(MAX_CONTENT_LENGTH=limits.SETTINGS_BYTES, WORKSPACES=workspaces)
    app = Dash(
        __name__,
        server=False,
        title="Slicewise",
        update_title="",
        assets_folder=str(ASSETS),
        include_assets_files=False,
        index_string=_INDEX,
    )
    # There are no callbacks: assets/scheduler.js fetches the page and its panels, and hands them to Dash to render.
    app.layout = html.Div(html.P("Loading Slicewise…", className="starting"), id="page")
    add_guards(server, token, app.csp_hashes(), public_origin, local=local)
    add_browser_cookie(server)
    server.register_blueprint(ROUTES)
    app.init_app(server)
    return server


def listen(host: str, port: int | None) -> socket.socket:
    """A listening socket. With no port asked for, any free one will do when the usual one is taken."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, DEFAULT_PORT if port is None else port), family=family)
    except (OSError, OverflowError, UnicodeError, TypeError) as error:
        if port is None and getattr(error, "errno", None) == errno.EADDRINUSE:
            return listen(host, 0)
        raise InputError(
            f"Cannot listen on {host}, port {port or DEFAULT_PORT}: {error}. Give another `--host` or `--port`."
        ) from error


def serve(
    dataset: OpenDataset,
    host: str,
    port: int | None,
    ready: Callable[[str], None],
    *,
    watch: bool = False,
    public_origin: str | None = None,
    no_token: bool = False,
) -> None:
    """Serve until interrupted. `ready` gets the address to open, which is at `public_origin` behind a proxy.

    `no_token` counts only where no other machine can reach the app.
    """
    with (
        listen(host, port) as listener,
        closing(BrowserWorkspaces(dataset)) as workspaces,
        watching(workspaces) if watch else nullcontext(),
    ):
        bound, port = listener.getsockname()[:2]
        # A proxy brings other machines to loopback too.
        local = is_loopback(bound) and not public_origin
        # A token that is handed to other people must not open what the user serves later.
        token = new_token() if not local else None if no_token else own_token()
        name = socket.gethostname() if bound in ("0.0.0.0", "::") else f"[{bound}]" if ":" in bound else bound
        # A page asks for several panels at once, so a short queue is normal.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        server = create_server(
            create_app(workspaces, token, public_origin, local=local),
            sockets=[listener],
            threads=8,
            max_request_body_size=limits.UPLOAD_BYTES + 2**20,
        )
        # Leaving through SystemExit deletes the uploads. A signal that is ignored, as under nohup, stays so.
        for name_of_signal in {"SIGTERM", "SIGHUP"} & set(dir(signal)):
            if signal.getsignal(number := getattr(signal, name_of_signal)) != signal.SIG_IGN:
                signal.signal(number, lambda *_: sys.exit(0))
        ready((public_origin or f"http://{name}:{port}") + "/" + (f"?token={token}" if token else ""))
        server.run()
