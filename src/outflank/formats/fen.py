"""The FEN tag of Othello PGN, which two producers spell in opposite ways."""

import re

from outflank.formats.replay import CHESS, unplayable_size
from outflank.messages import Message
from outflank.rules.errors import ParseError
from outflank.rules.position import Position

_FEN = re.compile(r"([pP\d/]{4,120})(?:\[[pP]*\])? +([bwBW])\b")


def read_fen(text: str) -> tuple[Position, Position]:
    """Return the position as Edax means it, and as PlayStrategy does."""
    if not (found := _FEN.match(text)):
        raise ParseError(CHESS if "k" in text and "K" in text else Message("formats.bad_fen"))
    spelt = found[1].split("/")
    rows = [re.sub(r"\d\d?", lambda gap: "-" * int(gap[0]), row) for row in spelt]
    if len(rows) == 10:
        raise unplayable_size()
    if any(len(row) != len(rows) for row in rows):
        raise ParseError(Message("formats.fen_rows"))
    side = "p" if found[2] in "bB" else "P"
    return (
        Position.parse("".join([*reversed(rows), side]).translate(str.maketrans("pP", "XO"))),
        Position.parse("".join([*rows, side]).translate(str.maketrans("Pp", "XO"))),
    )


def write_fen(position: Position) -> str:
    """Return an Othello position as Edax writes it."""
    cells, side = str(position).translate(str.maketrans("XO", "pP")).split()
    rows = [cells[at : at + position.size] for at in range(0, len(cells), position.size)]
    board = re.sub("-+", lambda gap: str(len(gap[0])), "/".join(reversed(rows)))
    return f"{board} {'b' if side == 'p' else 'w'} - - 0 1"
