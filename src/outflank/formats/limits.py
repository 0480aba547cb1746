"""Bounds on one line, game or zip. Other files stream, so their size has none."""

from outflank.messages import Message
from outflank.rules.errors import ParseError

# An annotated game is a few thousand characters, and a tree can branch once for each move.
MAX_CHARACTERS = 2_000_000
# A zip may unpack to this many bytes, or to this many times its own size.
UNPACKED, EXPANSION = 20_000_000, 50
# A workbook may have this many XML tags, and this many more for each byte of its size.
TAGS, TAGS_A_BYTE = 30_000, 3
_LIMITS = {"game": MAX_CHARACTERS, "nesting": 500, "variations": 10_000, "detail": 10_000}
_LIMITS |= {"zip_size": 200_000_000, "zip_files": 10_000, "zip_depth": 3, "details": 500}
_LIMITS |= {"picture": 100_000_000}


def check(what: str, amount: int, limit: int | None = None) -> None:
    """Refuse an amount that is past its limit."""
    if amount > (limit := _LIMITS[what] if limit is None else limit):
        raise ParseError(Message(f"formats.limit.{what}", limit=limit))
