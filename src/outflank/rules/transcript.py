"""Move lists as people type them."""

import re
import unicodedata
from collections.abc import Iterator

from outflank.messages import Message
from outflank.rules.errors import ParseError, quote

_DASHES = dict.fromkeys(map(ord, "‐‑‒–—―−ー"), "-")
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"))
_PUNCTUATION = str.maketrans("、。“”„‘’", ',."""\'\'')
_LOOKALIKES = _DASHES | _INVISIBLE | _PUNCTUATION

_TOKEN = re.compile(
    r"(?P<move>pass|pa|ps|--|[a-z]\d(?:0(?<=10))?)(?:[!?]{1,2}(?!\S))?"
    r"|[\s,;.|/>→]+|-"  # separators
    r"|(?<![a-z]\d)\d{1,6}(?:\s?[.):]|(?=[\s,;]+[a-z-]))"  # move numbers
    r"|(?P<stray>\S+)"
)


def fold(text: str) -> str:
    """Return text in lower case, with full-width and typographic characters made plain."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)
    return text.lower()


def split_moves(text: str) -> Iterator[str]:
    """Yield the names in a move list, whatever its case, numbering and separators.

    >>> list(split_moves("1. F5 d6, 2. c3"))
    ['f5', 'd6', 'c3']
    """
    for token in _TOKEN.finditer(fold(text)):
        if token["move"]:
            yield token["move"]
        elif token["stray"]:
            raise ParseError(Message("rules.not_a_move", text=quote(token["stray"])))
