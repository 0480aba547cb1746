"""Writes the site: the page, with a worker in place of the server, and all that the worker runs."""

import json
import shutil
from pathlib import Path
from typing import Any

from outflank.messages import Message
from outflank.rules.errors import OutflankError
from tools.bundle import Files
from tools.site.first_game import first_game
from tools.site.kernels import kernel_modules
from tools.site.licences import licences
from tools.site.packs import integrity, pack
from tools.site.page import page_files
from tools.site.python_files import python_files
from tools.site.tools import Tools

_CONTENTS = "site.json"


def build_site(folder: Path, tools: Tools) -> int:
    """Write the site in place of any earlier one, and return its size in bytes."""
    if folder.exists() and any(folder.iterdir()) and not (folder / _CONTENTS).exists():
        raise OutflankError(Message("site.not_a_site", folder=str(folder)))
    files, built = _worker_files(tools)
    files |= page_files(built) | {"licences.txt": licences(tools).encode()}
    script = files.pop("static/service-worker.js")
    files["service-worker.js"] = file_list(files) + script
    # Only these hold names that change. What a publisher has added, such as .git, stays.
    for owned in ("static", "packs", "messages"):
        shutil.rmtree(folder / owned, ignore_errors=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return sum(map(len, files.values()))


def file_list(files: Files) -> bytes:
    """Return the service worker's first line, which lists a version's files with their hashes."""
    hashes = {
        name.replace("index.html", "./"): integrity(content)
        for name, content in sorted(files.items(), key=lambda file: len(file[1]))
    }
    return f"self.FILES = {json.dumps(hashes)};\n".encode()


def _worker_files(tools: Tools) -> tuple[Files, dict[str, Any]]:
    """Return them, and what page/site/built.ts says of them."""
    python = python_files(tools)
    lines = json.dumps(first_game(), ensure_ascii=False, separators=(",", ":"))
    packs = {
        "first-game": {"first-game.json": lines.encode()},
        "interpreter": {"pyodide.asm.wasm": (tools.pyodide / "pyodide.asm.wasm").read_bytes()},
        "kernels": kernel_modules(tools.linker),
    } | python.packs
    # Hosts do not all know that .mjs is JavaScript.
    files = {
        f"static/pyodide/{name}.js": (tools.pyodide / f"{name}.mjs").read_bytes()
        for name in ("pyodide", "pyodide.asm")
    }
    listed: dict[str, Any] = {}
    for name, members in packs.items():
        listed[name], packed = pack(name, members)
        files[listed[name]["url"]] = packed
    built = {
        "version": listed["core"]["url"],
        "answers": python.first_answers,
        "firstGame": listed.pop("first-game"),
    }
    lock = json.loads((tools.pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    contents = {"lock": lock, "library": python.library, "packs": listed}
    return files | {_CONTENTS: json.dumps(contents).encode()}, built
