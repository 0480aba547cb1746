"""Pictures of a position, as text and as SVG."""

import textwrap
from typing import Protocol

from outflank.rules.color import Color
from outflank.rules.move import COLUMNS, MOVES, PASS, Move

_MARKS = {Color.BLACK: "X", Color.WHITE: "O", None: "-"}
_FILLS = {Color.BLACK: "#1b1d1f", Color.WHITE: "#f6f4ee"}
_CELL, _RIM, _CAPTION = 40, 22, 16


class _Drawable(Protocol):
    """What a picture needs of a `Position`, which itself imports this module."""

    @property
    def size(self) -> int: ...
    @property
    def turn(self) -> Color: ...
    @property
    def counts(self) -> tuple[int, int]: ...
    @property
    def supply(self) -> tuple[int, int] | None: ...
    @property
    def legal_moves(self) -> tuple[Move, ...]: ...
    def color_at(self, square: str) -> Color | None: ...


def status(position: _Drawable) -> str:
    """Return the counts and whose turn it is, or how the game ended."""
    black, white = position.counts
    if moves := position.legal_moves:
        state = f"{position.turn.title()} {'must pass' if PASS in moves else 'to move'}."
    else:
        state = "A draw." if black == white else f"{'Black' if black > white else 'White'} wins."
    in_hand = " In hand: {} and {}.".format(*position.supply) if position.supply else ""
    return f"Black {black}, White {white}. {state}{in_hand}"


def draw_text(position: _Drawable, last: Move | None = None) -> str:
    """Return the board in plain text, with the last move in brackets."""
    lines = ["  " + " ".join(COLUMNS[: position.size])]
    for row in range(position.size):
        squares = MOVES[8 * row : 8 * row + position.size]
        line = f"{row + 1} " + "".join(f"{_MARKS[position.color_at(s)]} " for s in squares)
        if last is not None and last in squares:
            at = 2 + 2 * (last.square % 8)
            line = f"{line[: at - 1]}({line[at]}){line[at + 2 :]}"
        lines.append(line.rstrip())
    return "\n".join([*lines, status(position)])


def draw_svg(position: _Drawable, last: Move | None = None) -> str:
    """Return the board as an SVG document, with the legal squares and the last move marked."""
    size, side = position.size, position.size * _CELL
    caption = status(position)
    lines = textwrap.wrap(caption, side // 6)
    width, height = side + 2 * _RIM, side + 2 * _RIM + _CAPTION * len(lines)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="12" '
        'text-anchor="middle" fill="#e9e6dc">',
        f"<title>{caption}</title><desc>{position}</desc>",
        f'<rect width="{width}" height="{height}" rx="8" fill="#26302b"/>',
        f'<rect x="{_RIM}" y="{_RIM}" width="{side}" height="{side}" fill="#2f7d55"/>',
    ]
    edges = range(_RIM, _RIM + side + 1, _CELL)
    grid = "".join(f"M{edge} {_RIM}v{side}M{_RIM} {edge}h{side}" for edge in edges)
    parts.append(f'<path d="{grid}" stroke="#1d4f37"/>')
    for n in range(size):
        parts.append(f'<text x="{_middle(n)}" y="{_RIM - 7}">{COLUMNS[n]}</text>')
        parts.append(f'<text x="{_RIM // 2}" y="{_middle(n) + 4}">{n + 1}</text>')
    for square in MOVES[:64]:
        if color := position.color_at(square):
            parts.append(_circle(square, 16, _FILLS[color]))
    parts += [_circle(move, 4, "#1d4f37") for move in position.legal_moves if move is not PASS]
    if last is not None:
        parts.append(_circle(last, 4, "#e8863a"))
    for n, line in enumerate(lines):
        parts.append(f'<text x="{width // 2}" y="{side + 2 * _RIM + n * _CAPTION}">{line}</text>')
    return "\n".join([*parts, "</svg>"])


def _middle(index: int) -> int:
    return _RIM + index * _CELL + _CELL // 2


def _circle(square: Move, radius: int, fill: str) -> str:
    row, column = divmod(square.square, 8)
    return f'<circle cx="{_middle(column)}" cy="{_middle(row)}" r="{radius}" fill="{fill}"/>'
