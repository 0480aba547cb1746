"""The notices that the site owes to the software that it carries."""

import json
import sysconfig
from importlib.metadata import distribution
from pathlib import Path

from tools import bundle
from tools.site.python_files import libraries
from tools.site.tools import Tools

# Look it over when Pyodide's version changes: its package does not list what it holds.
_INTERPRETER = Path(__file__).with_name("interpreter-licences.txt")


def licences(tools: Tools) -> str:
    """Return them as one text."""
    pyodide = json.loads((tools.pyodide / "package.json").read_bytes())
    notices = {
        f"Pyodide {pyodide['version']}, unmodified": _INTERPRETER.read_text("utf-8"),
        "Python": Path(sysconfig.get_path("stdlib"), "LICENSE.txt").read_text("utf-8"),
    }
    for library in (distribution("outflank"), *libraries()):
        texts = (file for file in library.files or () if file.name.upper().startswith("LICEN"))
        notices[library.name] = "\n".join(file.read_text("utf-8") for file in texts)
    return bundle.licences(notices)
