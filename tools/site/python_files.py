"""The files that Python sees in the browser, grouped by when they are needed."""

import json
import shutil
import subprocess
from collections import defaultdict
from functools import cache
from importlib.metadata import Distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import outflank
from outflank.kernels.cache import cache_folder
from tools.bundle import Files
from tools.site.kernels import network_images
from tools.site.libraries import imported_by, libraries_of
from tools.site.tools import Tools

_SOURCE = Path(outflank.__file__).parent
_REHEARSAL = _SOURCE / "hosts" / "browser" / "rehearsal.py"
_NATIVE_ONLY = (
    "__main__.py",
    "batch",
    "hosts",
    "jobs",
    "kernels",
    "lab",
    "match",
    "native",
)
_ALSO = (
    "hosts/__init__.py",
    "hosts/browser/*",
    "kernels/__init__.py",
    "kernels/*layout.py",
    "kernels/tuning.py",
)
_UNUSED = (".pyc", ".pyi", ".pxd", ".so", ".pyd", ".npz", ".typed")
# The standard library's servers, network clients and tools for programmers.
_UNUSED_MODULES = """
    _pydatetime _pyio _pyrepl bdb cProfile doctest ftplib imaplib mailbox modulefinder
    multiprocessing optparse pdb pickletools poplib profile pstats pyclbr pydoc smtplib socketserver
    tabnanny trace unittest wsgiref xmlrpc zipapp
""".split()  # noqa: SIM905
_SHARED = "standard-library"  # with what only other libraries import. It is loaded with any.
_LARGE_DATA_BYTES = 100_000  # Such a file is a pack of its own.


class PythonFiles(NamedTuple):
    """Packs of files by name, "core" being enough to play Easy; and a first visit's answers."""

    packs: dict[str, Files]
    library: str  # the folder that holds them all
    first_answers: dict[str, Any]


def python_files(tools: Tools) -> PythonFiles:
    """Gather and compile the standard library, the other libraries and the portable core."""
    with TemporaryDirectory() as scratch:
        staged = Path(scratch)
        _stage(staged, tools)
        compiled, runner = cache_folder() / "byte-code", Path(__file__).with_name("pyodide.mjs")
        compiled.mkdir(parents=True, exist_ok=True)
        subprocess.check_call([tools.node, runner, tools.pyodide, staged, compiled, _REHEARSAL])
        visit = json.loads((staged / "first-visit.json").read_bytes())
        (staged / "first-visit.json").unlink()
        needed = {Path(name).with_suffix(".pyc") for name in visit["needed"] if name}
        packages = {_package_of(name) for name in needed}
        direct = imported_by(_own_sources())

        packs: dict[str, Files] = defaultdict(dict)
        for file in sorted(filter(Path.is_file, staged.rglob("*"))):
            name, content = file.relative_to(staged), file.read_bytes()
            package = _package_of(name)
            if package is None:
                pack = "core" if name in needed else _SHARED
            elif package == "outflank" and name.suffix != ".pyc":
                pack = name.stem if len(content) > _LARGE_DATA_BYTES else "core"
            elif package in packages:
                pack = "core"
            else:
                pack = f"library-{package}" if package in direct else _SHARED
            packs[pack][f"{visit['library']}/{name.as_posix()}"] = content
    return PythonFiles(dict(packs), visit["library"], visit["answers"])


@cache
def libraries() -> list[Distribution]:
    """Return the third-party libraries among the files."""
    return libraries_of(_own_sources())


def _own_sources() -> list[bytes]:
    return [source for name, source in _own_files().items() if name.suffix == ".py"]


def _package_of(name: Path) -> str | None:
    """Return the top-level package of a staged file, or None for the standard library."""
    return Path(name.parts[1]).stem if name.parts[0] == "site-packages" else None


def _stage(staged: Path, tools: Tools) -> None:
    shutil.unpack_archive(tools.pyodide / "python_stdlib.zip", staged)
    shutil.rmtree(staged / "site-packages")
    for module in _UNUSED_MODULES:
        shutil.rmtree(staged / module, ignore_errors=True)
        (staged / f"{module}.py").unlink(missing_ok=True)
    files = _own_files()
    for file, image in network_images().items():
        files[Path("outflank", file.relative_to(_SOURCE))] = image
    for library in libraries():
        for listed in library.files or ():
            inside = not listed.parts[0].endswith(("..", ".dist-info"))
            if inside and listed.suffix not in _UNUSED and "tests" not in listed.parts:
                files[Path(listed)] = listed.read_binary()
    for name, content in files.items():
        target = staged / "site-packages" / name
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(content)


def _own_files() -> dict[Path, bytes]:
    return {
        Path("outflank", file.relative_to(_SOURCE)): file.read_bytes()
        for file in _SOURCE.rglob("*")
        if file.is_file() and file.suffix not in _UNUSED and _is_portable(file.relative_to(_SOURCE))
    }


def _is_portable(name: Path) -> bool:
    return name.parts[0] not in _NATIVE_ONLY or any(map(name.match, _ALSO))
