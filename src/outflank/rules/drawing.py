"""Pictures of a position, as text and as SVG."""

import math
import textwrap
from collections.abc import Iterable, Mapping
from typing import Protocol

from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError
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


def draw_svg(
    position: _Drawable,
    last: Move | None = None,
    values: Mapping[str, float] | None = None,
    arrows: Iterable[tuple[str, str]] = (),
) -> str:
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
    # A policy may give a pass its share, and NaN to the squares of which it says nothing.
    given = {name: float(value) for name, value in (values or {}).items() if Move(name) is not PASS}
    shown = {_on(size, name): value for name, value in given.items() if math.isfinite(value)}
    largest = max(map(abs, shown.values()), default=0) or 1
    parts += [_shade(square, value / largest) for square, value in shown.items()]
    for square in MOVES[:64]:
        if color := position.color_at(square):
            parts.append(_circle(square, 16, _FILLS[color]))
    dotted = [move for move in position.legal_moves if move is not PASS and move not in shown]
    parts += [_circle(move, 4, "#1d4f37") for move in dotted]
    if last is not None:
        parts.append(_circle(last, 4, "#e8863a"))
    parts += [_arrow(_on(size, tail), _on(size, head)) for tail, head in arrows]
    parts += [_figure(square, value) for square, value in shown.items()]
    for n, line in enumerate(lines):
        parts.append(f'<text x="{width // 2}" y="{side + 2 * _RIM + n * _CAPTION}">{line}</text>')
    return "\n".join([*parts, "</svg>"])


def _middle(index: int) -> int:
    return _RIM + index * _CELL + _CELL // 2


def _centre(square: Move) -> tuple[int, int]:
    return _middle(square.square % 8), _middle(square.square // 8)


def _on(size: int, name: str) -> Move:
    square = Move(name)
    if max(divmod(square.square, 8)) >= size:
        raise OutflankError(Message("rules.not_drawn", square=square, size=size))
    return square


def _circle(square: Move, radius: int, fill: str) -> str:
    x, y = _centre(square)
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>'


def _shade(square: Move, share: float) -> str:
    x, y = (middle - _CELL // 2 for middle in _centre(square))
    paint = f'fill="{"#f2b134" if share > 0 else "#3f7fe0"}" fill-opacity="{0.9 * abs(share):.2f}"'
    return f'<rect x="{x}" y="{y}" width="{_CELL}" height="{_CELL}" {paint}/>'


def _figure(square: Move, value: float) -> str:
    x, y = _centre(square)
    text = f"{round(value, 2):z.3g}" if abs(value) < 100 else f"{value:.0f}"
    text = text if abs(value) < 10_000 else f"{value:.0e}"
    outline = 'fill="#fff" stroke="#1b1d1f" stroke-width="2.5" paint-order="stroke"'
    return f'<text x="{x}" y="{y + 4}" {outline}>{text}</text>'


def _arrow(tail: Move, head: Move) -> str:
    (x, y), (to_x, to_y) = _centre(tail), _centre(head)
    if tail is head:
        return f'<circle cx="{x}" cy="{y}" r="18" fill="none" stroke="#e5533d" stroke-width="3"/>'
    shaft = math.hypot(to_x - x, to_y - y) - 14
    angle = math.degrees(math.atan2(to_y - y, to_x - x))
    return (
        f'<path d="M0 -3h{shaft:.0f}v-6l14 9l-14 9v-6H0z" fill="#e5533d" fill-opacity="0.85" '
        f'transform="translate({x} {y}) rotate({angle:.1f})"/>'
    )
