"""The kernels as a WebAssembly module, and the networks as the kernels read them."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from outflank.engine.kernel_searcher import NETWORKS
from outflank.formats.atomic import atomic_output
from outflank.kernels.cache import cache_folder
from outflank.native.weights import Weights
from tools.bundle import ROOT

_STACK_BYTES = 4 << 20
# Numba is to leave the optimising to `retarget`, which knows the real target.
_UNOPTIMISED = {"NUMBA_OPT": "0", "NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}


def kernels_module(linker: str) -> bytes:
    """Return the module. It is kept beside the native kernels, and so made once for each source."""
    here = Path(__file__)
    recipe = b"".join(here.with_stem(name).read_bytes() for name in (here.stem, "retarget", "simd"))
    kept = cache_folder() / f"{hashlib.sha256(recipe).hexdigest()[:16]}.wasm"
    if not kept.exists():
        code = _compile(linker)
        kept.parent.mkdir(parents=True, exist_ok=True)
        with atomic_output(kept) as output:
            output.write(code)
    return kept.read_bytes()


def network_images() -> dict[Path, bytes]:
    """Return the files that stand for the files of weights, where there is no NumPy."""
    images = {}
    for file in sorted(set(NETWORKS.values())):
        weights = Weights.load(file)
        images[file.with_suffix(".network")] = weights.network.tobytes()
        images[file.with_suffix(".errors")] = weights.errors.tobytes()
    return images


def _compile(linker: str) -> bytes:
    with TemporaryDirectory() as scratch:
        unlinked, linked = Path(scratch, "kernels.o"), Path(scratch, "kernels.wasm")
        # A kernel from the cache has no IR, so the cache is an empty one.
        environment = os.environ | _UNOPTIMISED | {"OUTFLANK_CACHE": scratch}
        retarget = [sys.executable, "-m", "tools.site.retarget", str(unlinked)]
        entries = subprocess.check_output(retarget, cwd=ROOT, env=environment, text=True).split()
        exports = [f"--export={name}" for name in (*entries, "__heap_base")]
        options = ["--no-entry", "--allow-undefined", "--strip-all", f"-zstack-size={_STACK_BYTES}"]
        subprocess.check_call([linker, *options, *exports, str(unlinked), "-o", str(linked)])
        return linked.read_bytes()
