"""Writes the site: the page, with a worker in place of the server, and all that the worker runs."""

import base64
import gzip
import hashlib
import json
import shutil
from pathlib import Path
from typing import Any

from outflank.messages import Message
from outflank.rules.errors import OutflankError
from tools.bundle import PAGE, Files
from tools.site.kernels import kernels_module
from tools.site.licences import licences
from tools.site.page import page_files
from tools.site.python_files import python_files
from tools.site.tools import Tools

_CONTENTS = "site.json"


def build_site(folder: Path, tools: Tools) -> int:
    """Write the site in place of any earlier one, and return its size in bytes."""
    if folder.exists() and any(folder.iterdir()) and not (folder / _CONTENTS).exists():
        raise OutflankError(Message("site.not_a_site", folder=str(folder)))
    files = page_files() | _worker_files(tools) | {"licences.txt": licences(tools).encode()}
    files["service-worker.js"] = service_worker(files)
    # Only these hold names that change. What a publisher has added, such as .git, stays.
    for owned in ("static", "packs", "messages"):
        shutil.rmtree(folder / owned, ignore_errors=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return sum(map(len, files.values()))


def service_worker(files: Files) -> bytes:
    """Return the service worker of a version, which lists its files with their hashes."""
    hashes = {
        name.replace("index.html", "./"): f"sha256-{base64.b64encode(_hash(content)).decode()}"
        for name, content in sorted(files.items(), key=lambda file: len(file[1]))
    }
    script = (PAGE / "site" / "service-worker.js").read_bytes()
    return f"self.FILES = {json.dumps(hashes, indent=2)};\n\n".encode() + script


def _worker_files(tools: Tools) -> Files:
    python = python_files(tools)
    packs = {
        "interpreter": {"pyodide.asm.wasm": (tools.pyodide / "pyodide.asm.wasm").read_bytes()},
        "kernels": {"kernels.wasm": kernels_module(tools.linker)},
    } | python.packs
    # Hosts do not all know that .mjs is JavaScript.
    files = {
        f"static/pyodide/{name}.js": (tools.pyodide / f"{name}.mjs").read_bytes()
        for name in ("pyodide", "pyodide.asm")
    }
    listed: dict[str, Any] = {}
    for name, members in packs.items():
        packed = gzip.compress(b"".join(members.values()), compresslevel=6, mtime=0)
        # Some hosts would call a .gz file an encoding, and the browser would unpack it first.
        url = f"packs/{name}-{_hash(packed).hex()[:12]}.pack"
        sizes = {path: len(content) for path, content in members.items()}
        files[url], listed[name] = packed, {"url": url, "size": len(packed), "files": sizes}
    lock = json.loads((tools.pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    files[_CONTENTS] = json.dumps(
        {"lock": lock, "library": python.library, "packs": listed}
    ).encode()
    files["first-visit.json"] = json.dumps(python.first_answers).encode()
    return files


def _hash(content: bytes) -> bytes:
    return hashlib.sha256(content).digest()
