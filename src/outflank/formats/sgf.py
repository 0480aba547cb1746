"""SGF for Othello, GM[2], with variations."""

import re
from collections.abc import Iterator
from itertools import takewhile

from outflank.formats import replay
from outflank.formats.details import result_to_write, set_result
from outflank.formats.tree import (
    Branch,
    Property,
    is_reversi,
    set_details,
    under_rules,
    write_details,
)
from outflank.messages import Message
from outflank.rules.bitboard import CENTRE
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError, ParseError, quote
from outflank.rules.game import Game
from outflank.rules.move import COLUMNS, PASS, Move, moves_in
from outflank.rules.position import Position
from outflank.rules.transcript import fold

_TAGS = {"PC": "Site", "RO": "Round", "KM": "Komi"}
_COLORS = {"B": Color.BLACK, "W": Color.WHITE}
_SET_UP = ("AB", "AW", "AE")
_OTHER_GAMES = {"1": replay.GO, "3": replay.CHESS}
_END = ""  # in a tree being written: a line stops here

_Node = dict[str, "_Node"]


def read(tree: Branch, default: Position) -> Game:
    """Replay a game. `default` gives the size if the file does not."""
    main_line = list(_main_line(tree))
    found = dict(reversed(main_line))
    _check_kind(found, main_line)
    size = replay.read_size(fold(found["SZ"])) if "SZ" in found else default.size
    before = list(takewhile(lambda pair: pair[0] not in _COLORS, main_line))
    start = _start(before, main_line[len(before) :][:1], found, size)
    game, *variations = _lines(tree, start, len(before))
    game.variations = variations
    set_details(game, found, _TAGS)
    set_result(game, found.get("RE", ""))
    return game


def _main_line(branch: Branch) -> Iterator[Property]:
    yield from branch.properties
    while branch.branches:
        branch = branch.branches[0]
        yield from branch.properties


def _check_kind(found: dict[str, str], main_line: list[Property]) -> None:
    kind = fold(found.get("GM", "")).strip()
    if kind not in ("", "2"):
        other = Message("formats.sgf_kind", text=quote(kind))
        raise ParseError(_OTHER_GAMES.get(kind, other))
    # With no GM the standard says Go, but Othello programs leave it out too.
    points = [value for key, value in main_line if key in _COLORS]
    far = [point for point in points if re.fullmatch("[k-s][b-s]|[a-s][k-s]", point)]
    if not kind and (found.get("SZ") in ("9", "13", "19") or len(far) > 1):
        raise ParseError(replay.GO)
    if "anti" in fold(found.get("RU", "")):
        raise ParseError(replay.ANTI)


def _start(
    before: list[Property], first: list[Property], found: dict[str, str], size: int
) -> Position:
    black = white = touched = 0
    for key, value in before:
        if key in _SET_UP and value.strip():
            bits = _rectangle(value, size)
            black = black | bits if key == "AB" else black & ~bits
            white = white | bits if key == "AW" else white & ~bits
            touched |= bits
    if not touched & CENTRE[size] and not is_reversi(found):
        usual = Position.start(size)
        if first and first[0][0] == "B" and not touched:
            usual = replay.facing(usual, _name(first[0][1]))
        black, white = black | usual.bitboards[0], white | usual.bitboards[1]
    side = fold(dict(before).get("PL", first[0][0] if first else "b")).strip()
    if side not in ("b", "w", "1", "2", "black", "white"):
        raise ParseError(Message("formats.bad_side", text=quote(side)))
    turn = Color.BLACK if side[0] in "b1" else Color.WHITE
    return under_rules(Position(black, white, turn, size), found)


def _name(value: str) -> str:
    """Return the usual name of a point, which may be two letters."""
    point = fold(value).strip()
    if point in ("", "tt", "pa"):
        return PASS
    return f"{point[0]}{ord(point[1]) - 96}" if re.fullmatch("[a-z]{2}", point) else point


def _rectangle(value: str, size: int) -> int:
    first, _, last = value.partition(":")
    (top, left), (bottom, right) = (
        divmod(Move(_name(p)).square, 8) for p in (first, last or first)
    )
    if not (top <= bottom < size and left <= right < size):
        raise ParseError(Message("formats.bad_set_up", text=quote(value)))
    return sum(1 << 8 * r + c for r in range(top, bottom + 1) for c in range(left, right + 1))


def _lines(tree: Branch, start: Position, set_up_length: int) -> list[Game]:
    """Return the game at the tip of each branch, the main line first."""
    lines: list[Game] = []
    waiting, seen = [(tree, Game(start))], 0
    while waiting:
        branch, before = waiting.pop()
        game = before.copy()
        play = replay.play_in_variation if lines else replay.play
        for key, value in branch.properties:
            seen += 1
            if key in _COLORS:
                play(game, _name(value), _COLORS[key])
            elif key in _SET_UP and seen > set_up_length:
                raise ParseError(Message("formats.late_set_up"))
        waiting += [(child, game) for child in reversed(branch.branches)]
        if not branch.branches:
            lines.append(game)
    return lines


def write(game: Game) -> str:
    """Return a game as SGF. Passes are left out, which every known reader accepts."""
    result = result_to_write(game)
    outcome = "" if result is None else f"RE[{result if result.winner else 0}]"
    head = f"(;GM[2]FF[4]CA[UTF-8]SZ[{game.start.size}]{write_details(game, _TAGS)}{outcome}"
    root: _Node = {}
    for line in _all_lines(game):
        if line.start != game.start:
            raise OutflankError(Message("formats.variation_start"))
        node = root
        for position, move in zip(line.positions, line.moves, strict=False):
            if move is not PASS:
                node = node.setdefault(f";{position.turn[0].upper()}[{_point(move)}]", {})
        node.setdefault(_END, {})
    return f"{head}\n{_write_set_up(game.start)}\n{_write_nodes(root)})\n"


def _all_lines(game: Game) -> Iterator[Game]:
    yield game
    for variation in game.variations:
        yield from _all_lines(variation)


def _point(move: Move) -> str:
    return move[0] + COLUMNS[move.square // 8]


def _write_set_up(start: Position) -> str:
    black, white = start.bitboards
    # Unless the centre is spoken of, readers put the usual four discs there.
    lists = {"AB": black, "AW": white, "AE": CENTRE[start.size] & ~(black | white)}
    points = {key: "][".join(map(_point, moves_in(bits))) for key, bits in lists.items() if bits}
    return "".join(f"{k}[{v}]" for k, v in points.items()) + f"PL[{start.turn[0].upper()}]"


def _write_nodes(node: _Node) -> str:
    run: list[str] = []
    while len(node) == 1:
        [(text, node)] = node.items()
        run.append(text if not text or len(run) % 12 or not run else f"\n{text}")
    branches = (f"\n({text or ';'}{_write_nodes(child)})" for text, child in node.items())
    return "".join([*run, *branches])
