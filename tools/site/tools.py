"""The programs that building the site needs, and the game itself does not."""

import shutil
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from outflank.messages import Message
from outflank.rules.errors import OutflankError


class Tools(NamedTuple):
    """Where they are."""

    node: str
    linker: str
    pyodide: Path


def find_tools(pyodide: Path) -> Tools:
    """Return the tools, or raise an error that names each missing one and where it comes from."""
    node, linker = shutil.which("node"), shutil.which("wasm-ld")
    found = {
        Message("site.tool.node"): node,
        Message("site.tool.linker"): linker,
        Message("site.tool.pyodide", folder=str(pyodide)): (pyodide / "pyodide.mjs").is_file(),
        Message("site.tool.resvg"): find_spec("resvg_py"),
    }
    if missing := [tool for tool, place in found.items() if not place]:
        raise OutflankError(Message("site.missing_tools", tools=missing))
    return Tools(str(node), str(linker), pyodide.resolve())
