"""Pictures of a position, as text and as SVG."""

import math
import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from typing import NamedTuple, Protocol

from outflank.messages import ENGLISH, Message
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError
from outflank.rules.move import COLUMNS, MOVES, PASS, Move

_MARKS = {Color.BLACK: "X", Color.WHITE: "O", None: "-"}
_NOT_IN_XML = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_CELL, _RIM, _CAPTION = 40, 22, 16


class _Palette(NamedTuple):
    rim: str
    ink: str  # of the coordinates and the caption
    board: str
    line: str
    black: str
    white: str
    outline: str  # of discs
    last: str
    arrow: str


_COLOURED = _Palette(
    "#26302b", "#e9e6dc", "#2f7d55", "#1d4f37", "#1b1d1f", "#f6f4ee", "none", "#e8863a", "#e5533d"
)
_FOR_PRINT = _Palette("#fff", "#000", "#fff", "#000", "#000", "#fff", "#000", "#888", "#777")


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


def status(position: _Drawable) -> Message:
    """Return the counts and whose turn it is, or how the game ended."""
    black, white = position.counts
    if moves := position.legal_moves:
        state = f"{'must_pass' if PASS in moves else 'to_move'}.{position.turn}"
    else:
        state = "draw" if black == white else f"wins.{'black' if black > white else 'white'}"
    said = Message("diagram.counts", black=black, white=white) + Message(f"diagram.{state}")
    if supply := position.supply:
        said += Message("diagram.in_hand", black=supply[0], white=supply[1])
    return said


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
    return "\n".join([*lines, status(position).render(ENGLISH)])


def draw_svg(
    position: _Drawable,
    last: Move | None = None,
    values: Mapping[str, float] | None = None,
    arrows: Iterable[tuple[str, str]] = (),
    marks: Mapping[str, str] | None = None,
    monochrome: bool = False,
    played: Sequence[tuple[_Drawable, Move]] = (),
    language: str = ENGLISH,
) -> str:
    """Return the board as an SVG document, with the last move and, in colour, the legal squares.

    With `played`, each move of a game after the position before it, this is the numbered diagram:
    every disc has the colour in which it was placed.
    """
    size, paint = position.size, _FOR_PRINT if monochrome else _COLOURED
    discs = {
        square: (played[0][0] if played else position).color_at(square) for square in MOVES[:64]
    }
    placed = [(move, before.turn) for before, move in played if move is not PASS]
    discs.update(placed)
    labels = {move: str(number) for number, (move, _) in enumerate(placed, 1)}
    labels |= {_on(size, name): str(text) for name, text in (marks or {}).items()}
    # A policy may give a pass its share, and NaN to the squares of which it says nothing.
    given = {name: float(value) for name, value in (values or {}).items() if Move(name) is not PASS}
    shown = {_on(size, name): value for name, value in given.items() if math.isfinite(value)}
    largest = max(map(abs, shown.values()), default=0) or 1

    parts = list(_empty_board(position, paint, status(position).render(language)))
    parts += [_shade(square, value / largest) for square, value in shown.items() if not monochrome]
    fills = {Color.BLACK: paint.black, Color.WHITE: paint.white}
    parts += [_circle(at, 16, fills[color], paint.outline) for at, color in discs.items() if color]
    bare = [move for move in position.legal_moves if move not in (PASS, *shown, *labels)]
    parts += [_circle(move, 4, paint.line) for move in bare if not (monochrome or played)]
    if last is not None and last not in labels:
        parts.append(_circle(last, 4, paint.last))
    parts += [_arrow(_on(size, tail), _on(size, head), paint.arrow) for tail, head in arrows]
    for square, text in ({at: _figure(value) for at, value in shown.items()} | labels).items():
        is_on_dark = discs[square] is Color.BLACK or not (discs[square] or monochrome)
        parts.append(_label(square, text, is_on_dark, square in labels))
    return "\n".join([*parts, "</svg>"])


def _empty_board(position: _Drawable, paint: _Palette, caption: str) -> Iterator[str]:
    """Yield the document's head, the board with its rim, and the caption."""
    side = position.size * _CELL
    lines = textwrap.wrap(caption, side // (6 if caption.isascii() else 12))  # pixels a letter
    width, height = side + 2 * _RIM, side + 2 * _RIM + _CAPTION * len(lines)
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="12" '
        f'text-anchor="middle" fill="{paint.ink}">'
    )
    yield f"<title>{caption}</title><desc>{position}</desc>"
    yield f'<rect width="{width}" height="{height}" rx="8" fill="{paint.rim}"/>'
    yield f'<rect x="{_RIM}" y="{_RIM}" width="{side}" height="{side}" fill="{paint.board}"/>'
    edges = range(_RIM, _RIM + side + 1, _CELL)
    grid = "".join(f"M{edge} {_RIM}v{side}M{_RIM} {edge}h{side}" for edge in edges)
    yield f'<path d="{grid}" stroke="{paint.line}"/>'
    for n in range(position.size):
        yield f'<text x="{_middle(n)}" y="{_RIM - 7}">{COLUMNS[n]}</text>'
        yield f'<text x="{_RIM // 2}" y="{_middle(n) + 4}">{n + 1}</text>'
    for n, line in enumerate(lines):
        yield f'<text x="{width // 2}" y="{side + 2 * _RIM + n * _CAPTION}">{line}</text>'


def _middle(index: int) -> int:
    return _RIM + index * _CELL + _CELL // 2


def _centre(square: Move) -> tuple[int, int]:
    return _middle(square.square % 8), _middle(square.square // 8)


def _on(size: int, name: str) -> Move:
    square = Move(name)
    if max(divmod(square.square, 8)) >= size:
        raise OutflankError(Message("rules.not_drawn", square=square, size=size))
    return square


def _circle(square: Move, radius: int, fill: str, outline: str = "none") -> str:
    x, y = _centre(square)
    stroke = "" if outline == "none" else f' stroke="{outline}" stroke-width="1.5"'
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"{stroke}/>'


def _shade(square: Move, share: float) -> str:
    x, y = (middle - _CELL // 2 for middle in _centre(square))
    paint = f'fill="{"#f2b134" if share > 0 else "#3f7fe0"}" fill-opacity="{0.9 * abs(share):.2f}"'
    return f'<rect x="{x}" y="{y}" width="{_CELL}" height="{_CELL}" {paint}/>'


def _figure(value: float) -> str:
    text = f"{round(value, 2):z.3g}" if abs(value) < 100 else f"{value:.0f}"
    return text if abs(value) < 10_000 else f"{value:.0e}"


def _label(square: Move, text: str, is_on_dark: bool, is_mark: bool) -> str:
    """Return a square's text. A value is outlined, since its square may be shaded any colour."""
    (x, y), large = _centre(square), is_mark and len(text) < 4
    style = 'fill="#fff"' if is_on_dark else 'fill="#000"'
    style += ' font-size="17"' * large
    if is_on_dark and not is_mark:
        style += ' stroke="#1b1d1f" stroke-width="2.5" paint-order="stroke"'
    text = escape(_NOT_IN_XML.sub(" ", text))
    return f'<text x="{x}" y="{y + (6 if large else 4)}" {style}>{text}</text>'


def _arrow(tail: Move, head: Move, paint: str) -> str:
    (x, y), (to_x, to_y) = _centre(tail), _centre(head)
    if tail is head:
        dashes = ' stroke-dasharray="6 3.4"' * (paint == _FOR_PRINT.arrow)  # or it is a white disc
        stroke = f'stroke="{paint}" stroke-width="3"{dashes}'
        return f'<circle cx="{x}" cy="{y}" r="18" fill="none" {stroke}/>'
    shaft = math.hypot(to_x - x, to_y - y) - 14
    angle = math.degrees(math.atan2(to_y - y, to_x - x))
    return (
        f'<path d="M0 -3h{shaft:.0f}v-6l14 9l-14 9v-6H0z" fill="{paint}" fill-opacity="0.85" '
        f'transform="translate({x} {y}) rotate({angle:.1f})"/>'
    )
