"""What a browser without the token is shown. It stands alone, since the app's own files need the token too."""

import flask

_TEXT = "Slicewise needs its access token. Open the full address that it printed."
_PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Slicewise is locked</title><link rel="icon" href="data:,">
<style>
body { margin: 0; padding: 14vh 16px 16px; background: #f5f6f8; color: #1c2733;
  font: 15px/1.5 -apple-system, BlinkMacSystemFont, "Segoe UI", Roboto, "Liberation Sans", Arial, sans-serif; }
main { max-width: 460px; margin: auto; padding: 28px; border: 1px solid #e3e7ec; border-radius: 10px;
  background: white; }
h1 { margin: 0; font-size: 22px; font-weight: 400; }
code { display: block; padding: 10px 14px; border-radius: 6px; background: #eef1f4; font-size: 13px;
  overflow-wrap: anywhere; }
label { display: block; margin: 20px 0 6px; font-weight: 600; }
.row { display: flex; gap: 8px; }
input, button { padding: 8px 14px; border: 1px solid #8793a0; border-radius: 6px; font: inherit; }
input { flex: 1; min-width: 0; }
button { border-color: #14607a; background: #14607a; color: white; cursor: pointer; }
.problem { padding: 10px 14px; border-radius: 6px; background: #fdeeee; color: #8c1d2f; }
.note { margin: 20px 0 0; color: #566372; font-size: 13px; }
</style>
</head>
<body><main>
<h1>Slicewise is locked</h1>
<p>The data here may be confidential. To get in, open the full address that Slicewise printed in the terminal where it
was started. It looks like this:</p>
<code>Slicewise is at http…/?token=…</code>
{% if "token" in request.args %}<p class="problem" role="alert">That token does not open this Slicewise.</p>{% endif %}
<form>
{% for key, value in request.args.items(multi=True) if key != "token" %}
<input type="hidden" name="{{ key }}" value="{{ value }}">
{% endfor %}
<label for="token">Or paste that address here</label>
<div class="row"><input id="token" name="token" autocomplete="off" required autofocus><button>Open</button></div>
</form>
<p class="note">If someone else started it, ask them for the address.</p>
</main></body>
</html>"""


def locked() -> flask.Response:
    if "text/html" in flask.request.headers.get("Accept", ""):
        return flask.Response(flask.render_template_string(_PAGE), 403)
    return flask.Response(_TEXT, 403, mimetype="text/plain")
