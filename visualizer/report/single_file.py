"""Puts a page's styles, scripts and data into one HTML file, which may load nothing else."""

import base64
import gzip
import hashlib
import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import jinja2

from visualizer.resources import ASSETS

MAP_SCRIPTS = tuple(sorted(script.name for script in ASSETS.glob("map*.js")))
# A third of the time of the usual 6, for a tenth more bytes.
_COMPRESSION = 4


def packed(content: object) -> str:
    """Gzipped JSON in Base64, for `slicewise.unpack`. The same content gives the same text."""
    text = json.dumps(content, separators=(",", ":"), allow_nan=False, check_circular=False)
    return base64.b64encode(gzip.compress(text.encode(), _COMPRESSION, mtime=0)).decode()


@cache
def _templates(folder: Path) -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(folder), autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True
    )


def single_file(template: str, styles: str, scripts: Sequence[str], **values: object) -> str:
    """Fills a template in `assets/`. It is also given `policy`, which lets only these scripts run."""
    path = ASSETS / template
    hashes = (base64.b64encode(hashlib.sha256(script.encode()).digest()).decode() for script in scripts)
    allowed = " ".join(f"'sha256-{digest}'" for digest in hashes)
    policy = f"default-src 'none'; style-src 'unsafe-inline'; img-src data: blob:; script-src {allowed}"
    page = _templates(path.parent).get_template(path.name)
    return page.render(styles=styles, scripts=scripts, policy=policy, **values)
