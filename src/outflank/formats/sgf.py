"""SGF for Othello, GM[2], with variations."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile

from outflank.formats import replay
from outflank.formats.details import clean_comment, describe, details_of
from outflank.formats.fen import read_fen
from outflank.formats.properties import COLORS, Branch, Property, labelled, rules_of, under_rules
from outflank.messages import Message
from outflank.rules.bitboard import CENTRE
from outflank.rules.color import Color
from outflank.rules.errors import ParseError, quote
from outflank.rules.game import Game, fork
from outflank.rules.move import COLUMNS, PASS, Move, moves_in
from outflank.rules.position import Position
from outflank.rules.transcript import fold
from outflank.rules.tree import Node

# Any other detail is a line of the game's comment, GC.
_NAMES = {"PC": "Site", "RO": "Round", "KM": "Komi", "EV": "Event", "DT": "Date", "PB": "Black"}
_NAMES |= {"PW": "White", "BR": "BlackElo", "WR": "WhiteElo", "BT": "BlackTeam", "WT": "WhiteTeam"}
_NAMES |= {"GN": "Title", "AN": "Annotator", "SO": "Source", "ON": "Opening", "TM": "TimeControl"}
# Besides what must be escaped, nothing is left that a hasty reader takes for the edge of a game.
_SPECIAL = re.compile(r"[][\\]|(?<=[(;])[ ;)(]")
_SET_UP = ("AB", "AW", "AE")
_OTHER_GAMES = {"1": replay.GO, "3": replay.CHESS}
PROPERTIES = {*_NAMES, *_SET_UP, *COLORS, "GM", "FF", "CA", "AP", "ST", "SZ", "RU", "PL", "IP"}
PROPERTIES |= {"RE", "GC", "C", "N"}
# Latin-1 is the default, which programs state whatever they use.
_ENCODING = re.compile(
    rb"CA\[(?![\w-]*(?:8859.1|1252)\])((?:iso.?8859|windows|cp|gb|big5|euc|shift|koi8)[\w-]*)\]",
    re.I,
)


def stated_encoding(head: bytes) -> str | None:
    """Return the code page in a file's CA, unless an editor has since saved it as UTF-8."""
    if (stated := _ENCODING.search(head)) and "\ufffd" in head.decode(errors="replace")[:-1]:
        with suppress(LookupError):
            name = codecs.lookup(stated[1].decode()).name
            return "cp932" if name == "shift_jis" else name  # Windows adds some characters.
    return None


def read(tree: Branch, default: Position) -> Game:
    """Replay a game. `default` gives the size if the file does not."""
    main_line = list(_main_line(tree))
    found = dict(reversed(main_line))
    _check_kind(found, main_line)
    size = replay.read_size(fold(found["SZ"])) if "SZ" in found else default.size
    before = list(takewhile(lambda pair: pair[0] not in COLORS, main_line))
    start = _start(before, main_line[len(before) :][:1], found, size)
    game = Game(start)
    details = {
        name: found[key] for key, name in (_NAMES | {"RE": "Result"}).items() if key in found
    }
    describe(game, labelled(found.get("GC", "").split("\n")) | details)
    with replay.keeping_sheet(game, (_name(value) for key, value in main_line if key in COLORS)):
        _replay(tree, game, len(before))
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
    points = [value for key, value in main_line if key in COLORS]
    far = [point for point in points if re.fullmatch("[k-s][b-s]|[a-s][k-s]", point)]
    if not kind and (found.get("SZ") in ("9", "13", "19") or len(far) > 1):
        raise ParseError(replay.GO)
    if "anti" in fold(found.get("RU", "")):
        raise ParseError(replay.ANTI)


def _start(
    before: list[Property], first: list[Property], found: dict[str, str], size: int
) -> Position:
    if fen := found.get("IP", "").strip():
        return read_fen(fen, "playstrategy")[0]
    black = white = touched = 0
    for key, value in before:
        if key in _SET_UP and value.strip():
            bits = _rectangle(value, size)
            black = black | bits if key == "AB" else black & ~bits
            white = white | bits if key == "AW" else white & ~bits
            touched |= bits
    if not touched & CENTRE[size] and rules_of(found) == "othello":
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


def _replay(tree: Branch, main: Game, set_up_length: int) -> None:
    waiting, seen, comments = [(tree, main)], 0, dict[Node, list[str]]()
    while waiting:
        branch, game = waiting.pop()
        for key, value in branch.properties:
            seen += 1
            if key in COLORS:
                replay.play(game, _name(value), COLORS[key], game is main)
            elif key in _SET_UP and seen > set_up_length:
                raise ParseError(Message("formats.late_set_up"))
            elif key in ("C", "N"):
                comments.setdefault(game.last, []).append(value)
        waiting += [(b, fork(game) if n else game) for n, b in enumerate(branch.branches)][::-1]
    for node, parts in comments.items():
        node.comment = clean_comment(*parts)


def write(game: Game) -> str:
    """Return a game as SGF. Passes are left out, which every known reader accepts."""
    details = details_of(game)
    if details.get("Termination") in ("resigned", "timeout", "forfeit"):
        del details["Termination"]  # RE says so.
    names = _NAMES if details.get("TimeControl", "").isdecimal() else _NAMES | {"TM": ""}
    head = {key: details.pop(name, "") for key, name in names.items()}
    head["GC"] = "\n".join(f"{name}: {value}" for name, value in details.items())
    if supply := game.start.supply:
        head["RU"] = "Original Reversi {}/{}".format(*supply)
    if result := game.recorded_result or game.result:
        head["RE"] = str(result) if result.winner else "0"
    text = "".join(_property(key, value) for key, value in head.items())
    set_up = _write_set_up(game.start) + _property("C", clean_comment(game.root.comment))
    moves = _write_below(game.root, game.last)
    return f"(;GM[2]FF[4]CA[UTF-8]SZ[{game.start.size}]{text}\n{set_up}\n{moves})\n"


def _property(key: str, value: str) -> str:
    return value and key + "[" + _SPECIAL.sub(r"\\\g<0>", value) + "]"


def _point(move: Move) -> str:
    return move[0] + COLUMNS[move.square // 8]


def _write_set_up(start: Position) -> str:
    black, white = start.bitboards
    # Unless the centre is spoken of, readers put the usual four discs there.
    lists = {"AB": black, "AW": white, "AE": CENTRE[start.size] & ~(black | white)}
    points = {key: "][".join(map(_point, moves_in(bits))) for key, bits in lists.items() if bits}
    return "".join(f"{k}[{v}]" for k, v in points.items()) + f"PL[{start.turn[0].upper()}]"


def _write_below(node: Node, end: Node, count: int = 0) -> str:
    def line(child: Node, count: int) -> str:
        move = f";{node.position.turn[0].upper()}[{_point(child.move or PASS)}]"
        return move + _property("C", clean_comment(child.comment)) + _write_below(child, end, count)

    # Where variations go on from the end of the main line, an empty branch comes first.
    first, *others = (None, *node.children) if node is end else node.children or (None,)
    if others:
        return "".join(f"\n({line(child, 1) if child else ';'})" for child in (first, *others))
    return "\n" * (count == 12) + line(first, count % 12 + 1) if first else ""
