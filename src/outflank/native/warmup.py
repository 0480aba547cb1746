"""Gets the kernels ready without holding up a program that has other things to do."""

import subprocess
import sys
from importlib import import_module

_SEARCHER = "outflank.native.searcher"


def warm_up() -> None:
    """Compile the kernels if need be, and load them. Call it on a background thread.

    Compiling holds the GIL for seconds at a time, so a child process does it and fills the cache.
    """
    if _SEARCHER not in sys.modules:
        from outflank.kernels.cache import is_filled

        if not is_filled():
            subprocess.run(
                [sys.executable, "-P", "-c", f"import {_SEARCHER}"],
                capture_output=True,
                check=False,
            )
    import_module(_SEARCHER)
