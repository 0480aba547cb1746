"""Files that are loaded only when they are first opened: weights, rare libraries, the archive.

Until then each is an empty placeholder with the sticky bit set, so that it can be found and
listed. Python cannot wait for a download, so opening one abandons the request. The worker loads
the file, and runs the request again.
"""

import os
import stat
import sys
from typing import Any
from urllib.parse import unquote, urlsplit


class NotLoaded(BaseException):
    """A placeholder was opened. No `except Exception` on the way out may take this for a fault."""

    def __init__(self, path: str) -> None:
        self.path = path


def guard_placeholders() -> None:
    """From now on, raise `NotLoaded` when anything opens a placeholder, an import included."""
    sys.addaudithook(_audit)


def forget_abandoned_imports() -> None:
    """Drop the submodules of a library whose own import was abandoned.

    Python keeps them, and would not set them as attributes of the package when it is next imported.
    """
    for name in [each for each in sys.modules if each.partition(".")[0] not in sys.modules]:
        del sys.modules[name]


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event in ("open", "sqlite3.connect") and not isinstance(arguments[0], int):
        path = os.fsdecode(arguments[0])
        if path.startswith("file:"):
            path = unquote(urlsplit(path).path)
        if os.path.isfile(path) and os.stat(path).st_mode & stat.S_ISVTX:  # noqa: PTH113, PTH116
            raise NotLoaded(os.path.realpath(path))
