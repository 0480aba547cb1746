"""Keeps compiled kernels between runs, and treats any fault in that store as a miss."""

import contextlib
import hashlib
import os
import shutil
import sys
import time
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core import serialize
from numba.core.caching import CompileResultCacheImpl, NullCache
from platformdirs import user_cache_path

_DIGEST_BYTES = hashlib.sha256().digest_size
_KEPT_SECONDS = 30 * 24 * 3600


@cache
def cache_folder() -> Path:
    """Return the folder for this source, interpreter and processor.

    Numba's own cache watches only a function's own file, and so keeps stale code when an
    inlined helper changes. This one is keyed on every kernel source.
    """
    digest = hashlib.sha256()
    for source in sorted(Path(__file__).parent.rglob("*.py")):
        digest.update(source.read_bytes())
    target = numba.core.registry.cpu_target.target_context.codegen().magic_tuple()
    digest.update(repr((sys.version, numba.__version__, target)).encode())
    root = os.environ.get("OUTFLANK_CACHE") or user_cache_path("outflank", appauthor=False)
    folder = Path(root) / f"kernels-{digest.hexdigest()[:16]}"
    with contextlib.suppress(OSError):
        _prune(folder)
    return folder


class KernelCache(NullCache):  # type: ignore[misc]
    """One checksummed file for a kernel's one signature. Damaged machine code is never run."""

    def __init__(self, function: Any) -> None:
        name = f"{function.__module__.rpartition('.')[2]}.{function.__name__}"
        self._path = cache_folder() / name
        # Only `reduce` and `rebuild` are wanted; __init__ would go looking for a folder.
        self._codec = object.__new__(CompileResultCacheImpl)

    def load_overload(self, _signature: Any, context: Any) -> Any:
        """Return the stored kernel, or None to have it compiled."""
        try:
            stored = self._path.read_bytes()
        except OSError:
            return None
        checksum, payload = stored[:_DIGEST_BYTES], stored[_DIGEST_BYTES:]
        if hashlib.sha256(payload).digest() != checksum:
            return None
        # Numba would refresh the context here, which is slow; kernels use none of its runtime.
        return self._codec.rebuild(context, serialize.cloudpickle.loads(payload))

    def save_overload(self, _signature: Any, compiled: Any) -> None:
        """Store a kernel if the folder allows. The rename keeps two first runs apart."""
        payload = serialize.dumps(self._codec.reduce(compiled))
        scratch = self._path.with_name(f"{self._path.name}.{os.getpid()}.part")
        try:
            scratch.parent.mkdir(parents=True, exist_ok=True)
            scratch.write_bytes(hashlib.sha256(payload).digest() + payload)
            scratch.replace(self._path)
        except OSError:
            with contextlib.suppress(OSError):
                scratch.unlink()


def is_filled() -> bool:
    """Return whether the last kernel that the engine needs has been stored."""
    return os.path.exists(cache_folder() / "human.weigh_moves")  # noqa: PTH110 (never raises)


def _prune(current: Path) -> None:
    """Mark this version's folder as in use, and delete those that have long been out of use.

    Several installations may share the cache, so another version's folder may well be wanted.
    """
    with contextlib.suppress(OSError):
        os.utime(current)
    for folder in current.parent.glob("kernels-" + "[0-9a-f]" * 16):
        with contextlib.suppress(OSError):
            if folder != current and time.time() - folder.stat().st_mtime > _KEPT_SECONDS:
                shutil.rmtree(folder)
