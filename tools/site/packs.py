"""Packs as page/site/packs.ts reads them: files end to end, gzipped."""

import base64
import hashlib
import struct
import zlib
from pathlib import PurePosixPath
from typing import Any

from outflank.formats.atomic import atomic_output
from outflank.kernels.cache import cache_folder
from tools.bundle import Files

_GZIP_HEADER = b"\x1f\x8b\x08" + bytes(6) + b"\xff"
_PART_BYTES = 1 << 17
_WINDOW_BYTES = 1 << zlib.MAX_WBITS


def pack(name: str, members: Files) -> tuple[dict[str, Any], bytes]:
    """Return a pack's entry in the list of them, and its bytes."""
    packed = _gzipped(b"".join(members.values()))
    entry = {
        # Some hosts would call a .gz file an encoding, and the browser would unpack it first.
        "url": f"packs/{name}-{hashlib.sha256(packed).hexdigest()[:12]}.pack",
        "size": len(packed),
        "files": {path: len(content) for path, content in members.items()},
        "placeholders": [] if name == "core" else _entrances(members),
    }
    return entry, packed


def integrity(content: bytes) -> str:
    """Return a hash in the form that `fetch` checks."""
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"


def _entrances(members: Files) -> list[str]:
    """Return the files that can be opened first. A package is entered through its __init__."""
    paths = list(map(PurePosixPath, members))
    packages = {path.parent for path in paths if path.stem == "__init__"}
    return [
        str(path)
        for path in paths
        if packages.isdisjoint(path.parents[1:] if path.stem == "__init__" else path.parents)
    ]


def _gzipped(content: bytes) -> bytes:
    """Compress as hard as zlib can. That is slow, so the result is kept for the next build."""
    kept = cache_folder() / "gzipped" / hashlib.sha256(content).hexdigest()
    if not kept.exists():
        parts = [_deflated(content, start) for start in range(0, len(content), _PART_BYTES)]
        last_block = zlib.compress(b"", wbits=-zlib.MAX_WBITS)
        trailer = struct.pack("<II", zlib.crc32(content), len(content))
        kept.parent.mkdir(parents=True, exist_ok=True)
        with atomic_output(kept) as output:
            output.write(b"".join([_GZIP_HEADER, *parts, last_block, trailer]))
    return kept.read_bytes()


def _deflated(content: bytes, start: int) -> bytes:
    """Compress one part in the way that suits it. Weights are a tenth smaller as mere runs."""
    before, part = (
        content[max(0, start - _WINDOW_BYTES) : start],
        content[start : start + _PART_BYTES],
    )
    packers = [
        zlib.compressobj(8, wbits=-zlib.MAX_WBITS, strategy=strategy, zdict=before)
        for strategy in (zlib.Z_DEFAULT_STRATEGY, zlib.Z_RLE)
    ]
    return min((each.compress(part) + each.flush(zlib.Z_SYNC_FLUSH) for each in packers), key=len)
