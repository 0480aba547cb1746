"""Runs under Pyodide while the site is built: plays a first visit, and notes what that needs.

It also compiles the Python in /staged, which only the same version of Python can do. Compiling on
the player's device would take most of the time to start.
"""

import ast
import hashlib
import json
import py_compile
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

STAGED, COMPILED = Path("/staged"), Path("/compiled")
LIBRARY = Path(f"/lib/python{sys.version_info.major}.{sys.version_info.minor}")
# What the page asks before it draws the board, and for New game.
FIRST_REQUESTS = ("/status", "/settings", "/home", "/games/current", "/ladder")


def first_visit() -> dict[str, dict[str, Any]]:
    """Play a move against Easy, and return the answers that came before it, in each language."""
    from outflank.hosts.browser.host import prepare
    from outflank.messages import languages

    return {language: prepare(language, FIRST_REQUESTS) for language in languages()}


def imported() -> set[str]:
    """Return the file of each module that has been imported, as a path within /staged."""
    files = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
    return {file.removeprefix(f"{STAGED}/").rpartition(".zip/")[2] for file in files}


def byte_code(source: Path, target: Path) -> None:
    """Compile a file, without its docstrings."""
    py_compile.compile(
        str(source),
        str(target),
        str(LIBRARY / source.relative_to(STAGED)),
        doraise=True,
        optimize=2,
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )


def bare_source(source: Path, target: Path) -> None:
    """Copy a file without its comments and docstrings, which is half the size of byte code."""
    tree = ast.parse(source.read_bytes())
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(
            node
        ):
            node.body = node.body[1:] or [ast.Pass()]
    target.write_text(ast.unparse(tree), "utf-8")


def convert(source: Path, way: Callable[[Path, Path], None]) -> None:
    """Put what a way makes of a file in its place. /compiled keeps it for the next build."""
    recipe = f"{way.__name__} {sys.version} {source}"
    kept = COMPILED / hashlib.sha256(recipe.encode() + source.read_bytes()).hexdigest()
    if not kept.exists():
        way(source, kept)
    source.unlink()
    shutil.copyfile(kept, source.with_suffix(".pyc") if way is byte_code else source)


def main() -> None:
    """Write first-visit.json, compile what a visit needs, and shrink what it seldom does."""
    sys.dont_write_bytecode = True
    for source in list(STAGED.glob("site-packages/outflank/**/*.py")):
        convert(source, byte_code)
    sys.path.append(str(STAGED / "site-packages"))
    answers, needed = first_visit(), imported()
    for source in list(STAGED.rglob("*.py")):
        convert(source, byte_code if str(source.relative_to(STAGED)) in needed else bare_source)
    found = {"answers": answers, "needed": sorted(needed), "library": str(LIBRARY)}
    (STAGED / "first-visit.json").write_text(json.dumps(found))


if __name__ == "__main__":
    main()
