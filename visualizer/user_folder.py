"""Where Slicewise keeps what it must remember for one user."""

import os
from pathlib import Path


def user_folder() -> Path:
    """It may not exist yet. Whoever makes it must make it private, with mode 0o700."""
    import platformdirs

    return Path(os.environ.get("SLICEWISE_STATE") or platformdirs.user_state_dir("slicewise", appauthor=False))
