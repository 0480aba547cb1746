"""Runs under Pyodide while the site is built: plays a first visit, and notes what that needs.

It also compiles the Python in /staged, which only the same version of Python can do. Compiling on
the player's device would take most of the time to start.
"""

import hashlib
import json
import py_compile
import shutil
import sys
from pathlib import Path
from typing import Any, cast

STAGED, COMPILED = Path("/staged"), Path("/compiled")
LIBRARY = Path(f"/lib/python{sys.version_info.major}.{sys.version_info.minor}")
# What the page asks before it draws the board.
FIRST_REQUESTS = ("/status", "/settings", "/home", "/games/current")


def first_visit() -> dict[str, dict[str, Any]]:
    """Play a move against Easy, and return the answers that came before it, in each language."""
    from outflank.hosts.browser.host import Host, prepare
    from outflank.messages import ENGLISH, languages

    prepare()
    host = Host("/tmp/rehearsal.sqlite", cast(Any, None), lambda _: False)  # Easy needs no engine.

    def ask(method: str, target: str, language: str = ENGLISH, **body: object) -> Any:
        answer = host.attempt(method, target, json.dumps(body).encode(), language).answer
        assert answer, f"{target} wants the engine"
        assert answer.status == 200, answer
        return json.loads(answer.content)

    answers = {
        language: {target: ask("GET", target, language) for target in FIRST_REQUESTS}
        for language in languages()
    }
    game = answers[ENGLISH]["/games/current"]
    game = ask("POST", f"/games/{game['id']}/move", revision=game["revision"], move="f5")
    ask("POST", f"/games/{game['id']}/reply", revision=game["revision"])
    return answers


def imported() -> set[str]:
    """Return the file of each module that has been imported, as a path within /staged."""
    files = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
    return {file.removeprefix(f"{STAGED}/").rpartition(".zip/")[2] for file in files}


def compile_in_place(source: Path) -> None:
    """Put byte code in place of a source file. /compiled keeps it for the next build."""
    name = source.relative_to(STAGED)
    digest = hashlib.sha256(f"{sys.version} {name}".encode() + source.read_bytes())
    kept = COMPILED / digest.hexdigest()
    if not kept.exists():
        py_compile.compile(
            str(source),
            str(kept),
            str(LIBRARY / name),
            doraise=True,
            optimize=0 if "outflank" in name.parts else 2,  # Docstrings are a fifth of a library.
            invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
        )
    shutil.copyfile(kept, source.with_suffix(".pyc"))
    source.unlink()


def main() -> None:
    """Write first-visit.json, and put byte code in place of source."""
    for source in list(STAGED.glob("site-packages/**/*.py")):
        compile_in_place(source)
    sys.path.append(str(STAGED / "site-packages"))
    answers, needed = first_visit(), imported()
    # The rest of the standard library is seldom wanted, and is smaller as source.
    for source in list(STAGED.rglob("*.py")):
        if str(source.relative_to(STAGED)) in needed:
            compile_in_place(source)
    found = {"answers": answers, "needed": sorted(needed), "library": str(LIBRARY)}
    (STAGED / "first-visit.json").write_text(json.dumps(found))


if __name__ == "__main__":
    main()
