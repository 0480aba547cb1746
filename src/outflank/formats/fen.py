"""The FEN tag of Othello PGN, which two producers spell in opposite ways."""

import re

from outflank.formats.replay import CHESS, unplayable_size
from outflank.messages import Message
from outflank.rules.errors import ParseError
from outflank.rules.position import Position

FEN = re.compile(r"([pP\d]{1,10}(?:/[pP\d]{1,10}){3,9})(\[[pP]*\])? +([bwBW])\b(?: - - \d+ \d+)?")


def read_fen(text: str, producer: str = "") -> list[Position]:
    """Return the position, or both Edax's and PlayStrategy's if nothing tells which is meant."""
    if not (found := FEN.match(text)):
        raise ParseError(CHESS if "k" in text and "K" in text else Message("formats.bad_fen"))
    spelt = found[1].split("/")
    rows = [re.sub(r"\d\d?", lambda gap: "-" * int(gap[0]), row) for row in spelt]
    if len(rows) == 10:
        raise unplayable_size()
    if any(len(row) != len(rows) for row in rows):
        raise ParseError(Message("formats.fen_rows"))
    side = "p" if found[3] in "bB" else "P"
    edax = Position.parse("".join([*reversed(rows), side]).translate(str.maketrans("pP", "XO")))
    other = Position.parse("".join([*rows, side]).translate(str.maketrans("Pp", "XO")))
    if found[2] or "playstrategy" in producer or "flipello" in producer:  # Edax has no pocket.
        return [other]
    return [edax] if "edax" in producer else [edax, other]


def write_fen(position: Position) -> str:
    """Return an Othello position as Edax writes it."""
    cells, side = str(position).translate(str.maketrans("XO", "pP")).split()
    rows = [cells[at : at + position.size] for at in range(0, len(cells), position.size)]
    board = re.sub("-+", lambda gap: str(len(gap[0])), "/".join(reversed(rows)))
    return f"{board} {'b' if side == 'p' else 'w'} - - 0 1"
