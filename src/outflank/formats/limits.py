"""Bounds on one line or game. Files stream, so their size has none."""

from outflank.messages import Message
from outflank.rules.errors import ParseError

# An annotated game is a few thousand characters, and a tree can branch once for each move.
MAX_CHARACTERS = 2_000_000
MAX_NESTING = 500
MAX_VARIATIONS = 10_000
MAX_DETAIL = 10_000


def check_length(length: int) -> None:
    """Refuse a game that is past the limit."""
    if length > MAX_CHARACTERS:
        raise ParseError(Message("formats.long_game", limit=MAX_CHARACTERS))


def check_branching(depth: int, variations: int) -> None:
    """Refuse a game with too many variations, or with variations nested too deeply."""
    if depth > MAX_NESTING:
        raise ParseError(Message("formats.too_deep", limit=MAX_NESTING))
    if variations > MAX_VARIATIONS:
        raise ParseError(Message("formats.too_many_variations", limit=MAX_VARIATIONS))
