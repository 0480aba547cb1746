"""The kernels as WebAssembly modules, and the networks as the kernels read them."""

import hashlib
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from outflank.engine.kernel_searcher import NETWORKS
from outflank.formats.atomic import atomic_output
from outflank.kernels.cache import cache_folder
from outflank.native.weights import Weights
from tools.bundle import ROOT, Files

_STACK_BYTES = 2 << 20
_LINKING = ("--no-entry", "--allow-undefined", "--strip-all", "--import-memory", "--stack-first")
# One module is for a single thread, and one for threads that share their memory.
_MODULES = {"single": (), "shared": ("--shared-memory", f"--max-memory={1 << 30}")}
# Numba is to leave the optimising to `retarget`, which knows the real target.
_UNOPTIMISED = {"NUMBA_OPT": "0", "NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}


def kernel_modules(linker: str) -> Files:
    """Return the modules. They are kept beside the native kernels, so made once for each source."""
    here = Path(__file__)
    recipe = b"".join(here.with_stem(name).read_bytes() for name in (here.stem, "retarget", "simd"))
    folder = cache_folder() / hashlib.sha256(recipe).hexdigest()[:16]
    kept = [folder / f"{name}.wasm" for name in _MODULES]
    if not all(file.exists() for file in kept):
        folder.mkdir(parents=True, exist_ok=True)
        for file, code in zip(kept, _compile(linker), strict=True):
            with atomic_output(file) as output:
                output.write(code)
    return {file.name: file.read_bytes() for file in kept}


def network_images() -> dict[Path, bytes]:
    """Return the files that stand for the files of weights, where there is no NumPy."""
    images = {}
    for file in sorted(set(NETWORKS.values())):
        weights = Weights.load(file)
        images[file.with_suffix(".network")] = weights.network.tobytes()
        images[file.with_suffix(".errors")] = weights.errors.tobytes()
    return images


def _compile(linker: str) -> Iterator[bytes]:
    with TemporaryDirectory() as scratch:
        # A kernel from the cache has no IR, so the cache is an empty one.
        environment = os.environ | _UNOPTIMISED | {"OUTFLANK_CACHE": scratch}
        retarget = [sys.executable, "-m", "tools.site.retarget", scratch]
        entries = subprocess.check_output(retarget, cwd=ROOT, env=environment, text=True).split()
        exports = [f"--export={name}" for name in (*entries, "__heap_base", "__stack_pointer")]
        link = [linker, *_LINKING, f"-zstack-size={_STACK_BYTES}", *exports]
        for name, options in _MODULES.items():
            subprocess.check_call([*link, *options, f"{name}.o", "-o", name], cwd=scratch)
            yield Path(scratch, name).read_bytes()
