"""The access token, and the cookie that a browser gets for it."""

import hashlib
import os
import re
import secrets
import tempfile
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock
from itsdangerous import TimestampSigner

from visualizer.errors import InputError
from visualizer.protected_places import check_outside_releases
from visualizer.user_folder import user_folder

PASS_SECONDS = 7 * 24 * 3600
_TOKEN = re.compile(rb"[\w-]{32}")


def new_token() -> str:
    return secrets.token_urlsafe(24)


def own_token() -> str:
    """The user's token for this machine. It is kept, so that links and open tabs outlive a restart."""
    folder = user_folder()
    file = folder / "token"
    check_outside_releases(file)
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        with FileLock(folder / "token.lock"):
            if not (file.exists() and _is_private(file) and _TOKEN.fullmatch(file.read_bytes())):
                descriptor, draft = tempfile.mkstemp(dir=folder)
                with os.fdopen(descriptor, "w") as stream:
                    stream.write(new_token())
                Path(draft).replace(file)
            return file.read_text()
    except OSError as error:
        raise InputError(
            f"{folder}: cannot keep the access token there ({error.strerror}). "
            "Set SLICEWISE_STATE to a folder of your own."
        ) from error


def _is_private(file: Path) -> bool:
    """Windows has no such bits, and keeps a user's folder private itself."""
    status = file.stat()
    return os.name == "nt" or (status.st_uid == os.getuid() and not status.st_mode & 0o077)


@dataclass(frozen=True)
class Passes:
    """A browser sends a cookie to every port of its host, which may be another user's server.

    So the cookie is not the token but a pass signed with it, which runs out and cannot be traded for a new one.
    """

    token: str

    @property
    def cookie(self) -> str:
        """Servers with different tokens use different names, and so do not log each other out."""
        return f"slicewise-access-{hashlib.sha256(self.token.encode()).hexdigest()[:8]}"

    def is_token(self, offered: str) -> bool:
        """The whole address that was printed will do too."""
        return secrets.compare_digest(offered.rpartition("token=")[2].strip().encode(), self.token.encode())

    def issue(self) -> str:
        return TimestampSigner(self.token).sign("pass").decode()

    def is_valid(self, offered: str) -> bool:
        return TimestampSigner(self.token).validate(offered, max_age=PASS_SECONDS)
