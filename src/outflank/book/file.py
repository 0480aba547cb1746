"""The book's file: a zip of a JSON header and little-endian columns, which opens at once.

Positions are sorted by key. Each has `widths[n]` consecutive rows in the columns of moves, best
first, with the squares as they lie in the position's standard image.
"""

import io
import json
import zipfile
import zlib
from array import array
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from outflank.messages import Message
from outflank.rules.errors import OutflankError

SHIPPED = Path(__file__).parent / "book.zip"
VERSION = 1
TENTHS = 10  # scores are kept in tenths of a disc

# A prime of 48 bits: about one look-up in four thousand million meets another position's key.
_KEY_MODULUS = 0xD1B5_4A32_D1B5
_ROW_TYPES = "BhBIII"


class Row(NamedTuple):
    """One move of one position."""

    square: int
    tenths: int
    depth: int
    wins: int
    draws: int
    losses: int


class Origin(NamedTuple):
    """What a book was made from: the engine's version, and the games that were counted."""

    engine: int
    games: int
    years: list[int]


class BookFile:
    """A book in memory."""

    def __init__(self, path: Path) -> None:
        try:
            with zipfile.ZipFile(path) as parts:
                about = json.loads(parts.read("about.json"))
                if about["version"] != VERSION:
                    raise OutflankError(Message("book.other_version", file=str(path)))
                self.origin = Origin(*(about[name] for name in Origin._fields))
                self._keys = array("Q", parts.read("keys"))
                self._starts = array("I", accumulate(parts.read("widths"), initial=0))
                self._columns = [
                    array(kind, parts.read(name))
                    for name, kind in zip(Row._fields, _ROW_TYPES, strict=True)
                ]
        except (zipfile.BadZipFile, zlib.error, KeyError):
            raise OutflankError(Message("book.not_a_book", file=str(path))) from None

    def __len__(self) -> int:
        return len(self._keys)

    def rows(self, key: bytes) -> list[Row]:
        """Return the moves of the position with this `Orientation.key`."""
        wanted = _shorten(key)
        at = bisect_left(self._keys, wanted)
        if at == len(self._keys) or self._keys[at] != wanted:
            return []
        rows = slice(self._starts[at], self._starts[at + 1])
        return list(map(Row, *(column[rows] for column in self._columns)))


def pack(positions: Mapping[bytes, Sequence[Row]], origin: Origin) -> bytes:
    """Return the file that holds these positions. The same book always gives the same bytes."""
    ordered = sorted(positions, key=_shorten)
    columns = zip(*(row for key in ordered for row in positions[key]), strict=True)
    parts = {
        "about.json": json.dumps({"version": VERSION, **origin._asdict()}).encode(),
        "keys": array("Q", map(_shorten, ordered)).tobytes(),
        "widths": bytes(len(positions[key]) for key in ordered),
    }
    for name, kind, column in zip(Row._fields, _ROW_TYPES, columns, strict=True):
        parts[name] = array(kind, column).tobytes()
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as file:
        for name, part in parts.items():
            file.writestr(zipfile.ZipInfo(name), part, zipfile.ZIP_DEFLATED, 9)
    return data.getvalue()


def _shorten(key: bytes) -> int:
    return int.from_bytes(key) % _KEY_MODULUS
