"""Where the bundled folders are: inside an installed wheel, or beside the package in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

ASSETS = _ROOT / "assets"
GEODATA = _ROOT / "geodata"


def joined_assets(*names: str) -> str:
    return "\n".join((ASSETS / name).read_text("utf-8") for name in names)
