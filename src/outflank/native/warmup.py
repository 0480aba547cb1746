"""Gets the kernels ready without holding up a program that has other things to do."""

import subprocess
import sys
import threading
from importlib import import_module

_ENGINE = "outflank.engine.engine"
_ready = threading.Event()


def warm_up() -> None:
    """Compile the kernels if need be, and load them. Call it on a background thread.

    Compiling holds the GIL for seconds at a time, so a child process does it and fills the cache.
    """
    if _ENGINE not in sys.modules:
        from outflank.kernels.cache import is_filled

        if not is_filled():
            subprocess.run(
                [sys.executable, "-P", "-c", f"import {_ENGINE}"], capture_output=True, check=False
            )
    import_module(_ENGINE)
    _ready.set()


def is_ready() -> bool:
    """Return whether `warm_up` has finished."""
    return _ready.is_set()
