"""Who may talk to the server. The ground truth is confidential, and any web page can aim requests at loopback."""

import ipaddress
import secrets
from collections.abc import Iterable
from urllib.parse import urlencode, urlsplit

import flask
from itsdangerous import Signer
from werkzeug.wrappers import Response

from visualizer.app.core.locked_page import locked
from visualizer.app.core.tokens import PASS_SECONDS, Passes

_PROXY_HINT = "Behind a proxy, start it with `--public-url`."


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _refusal(message: str) -> flask.Response:
    return flask.Response(message, 403, mimetype="text/plain")


def _host_name(header: str) -> str:
    try:
        return "" if "@" in header else urlsplit(f"//{header}").hostname or ""
    except ValueError:
        return ""


def _is_from_another_site(request: flask.Request, any_name: bool, public_origin: str | None) -> bool:
    origin, site = request.headers.get("Origin"), request.headers.get("Sec-Fetch-Site")
    if site in ("cross-site", "same-site") and request.headers.get("Sec-Fetch-Mode", "navigate") != "navigate":
        return True
    if origin in (None, public_origin):
        return False
    # A proxy may rewrite Host, but the browser's own word still holds, and no page can set it. A rebound name is
    # "same-origin" too, so this counts only where a token is needed as well, which that name's pages do not have.
    if any_name and site == "same-origin":
        return False
    return str(origin).partition("://")[2].lower() != request.headers.get("Host", "").lower()


def add_guards(
    server: flask.Flask, token: str | None, script_hashes: Iterable[str], public_origin: str | None, *, local: bool
) -> None:
    """A `local` server, or one with no token, answers only to loopback names. With a token, only its holders get in.

    `public_origin` is where browsers reach a proxy in front of this server, such as https://name.
    """
    over_tls = (public_origin or "").startswith("https:")
    any_name = token is not None and not local
    policy = (
        f"default-src 'self'; script-src 'self' {' '.join(script_hashes)}; style-src 'self' 'unsafe-inline'; "
        "img-src 'self' data: blob:; frame-ancestors 'none'; base-uri 'none'; form-action 'self'"
    )

    @server.before_request
    def check() -> Response | None:
        request = flask.request
        if not any_name and not is_loopback(_host_name(request.headers.get("Host", ""))):
            return _refusal(f"Slicewise answers only at the address that it printed. {_PROXY_HINT}")
        if _is_from_another_site(request, any_name, public_origin):
            return _refusal(f"Slicewise does not answer requests from other sites. {_PROXY_HINT}")
        if token is None:
            return None
        passes = Passes(token)
        if passes.is_token(request.args.get("token", "")):
            # The token leaves the address, where it would be copied and logged.
            rest = urlencode([(key, value) for key, value in request.args.items(multi=True) if key != "token"])
            response = flask.redirect("/" + request.path.lstrip("/\\") + (f"?{rest}" if rest else ""))
            # Strict would hold the cookie back when the browser comes from the file that opens it.
            response.set_cookie(
                passes.cookie, passes.issue(), PASS_SECONDS, secure=over_tls, httponly=True, samesite="Lax"
            )
            return response
        return None if passes.is_valid(request.cookies.get(passes.cookie, "")) else locked()

    @server.after_request
    def restrict(response: flask.Response) -> flask.Response:
        response.headers["Content-Security-Policy"] = policy
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "same-origin"
        if not flask.request.path.startswith(("/assets/", "/plotly/", "/_dash-component-suites/")):
            response.headers["Cache-Control"] = "no-store"
        return response


def add_browser_cookie(server: flask.Flask) -> None:
    """Tell browsers apart by a random cookie, so that each has its own uploads."""
    cookie = f"slicewise-browser-{secrets.token_hex(4)}"
    signer = Signer(secrets.token_bytes(32))

    @server.before_request
    def recognise() -> None:
        offered = flask.request.cookies.get(cookie, "")
        # Only an identity that this server made is accepted, so nobody can share or guess one.
        flask.g.browser = offered if signer.validate(offered) else signer.sign(secrets.token_urlsafe(24)).decode()

    @server.after_request
    def remember(response: flask.Response) -> flask.Response:
        # After a restart, panels that are fetched beside an action must not replace the identity that it was given.
        needs_one = flask.request.method != "GET" or response.mimetype == "text/html"
        if needs_one and flask.g.get("browser") not in (None, flask.request.cookies.get(cookie)):
            response.set_cookie(cookie, flask.g.browser, httponly=True, samesite="Lax")
        return response


def browser_id() -> str:
    return str(flask.g.browser)
