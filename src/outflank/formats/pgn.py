"""Othello PGN. Black comes first, in each pair of moves and in the result."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise

from outflank.formats import limits, properties
from outflank.formats.boards import split_board
from outflank.formats.details import (
    READ_DATE,
    clean,
    clean_comment,
    describe,
    details_of,
    escape,
    free_name,
    read_seconds,
)
from outflank.formats.fen import read_fen, write_fen
from outflank.formats.movetext import COMMAND, RESULT, SQUARE, is_move_list, read_moves
from outflank.formats.replay import ANTI, Record, read_size, unplayable_size
from outflank.formats.text import Text
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError, ParseError, quote
from outflank.rules.game import Game
from outflank.rules.position import Position
from outflank.rules.result import Result, counts_of
from outflank.rules.transcript import fold
from outflank.rules.tree import Node

TAG_START = re.compile(r"\s*[\[［]\s*(\w+)\s*[\"“”„＂]")

_TAG = re.compile(r'\s*\[\s*(\w+)\s*"((?:[^"\\]|\\.)*+)"\s*\]')
# As typed by hand: curly or full-width marks, or quotation marks inside that are not escaped.
_TYPED_TAG = re.compile(rf"{TAG_START.pattern}(.*)[\"“”＂]\s?[\]］]")
_ESCAPED, _MARK = re.compile(r'\\(["\\])'), re.compile("[{};]")
# What would end a comment, or be read in it as a command, a tag or another game.
_IN_COMMENT = re.compile(rf"[{{}}]|&(?=#)|\((?= *;)|(?={COMMAND.pattern}|{TAG_START.pattern})\[")
_ONCE_A_GAME = ("event", "black", "white", "result")
# What stands before each move, passes counted: its number, and a new line for every seventh pair.
_NUMBERS = [
    "\n" * (ply > 0 and ply % 14 == 0) + f"{ply // 2 + 1}{'...' if ply % 2 else '.'} "
    for ply in range(132)
]
_SPELLINGS = {"blackrating": "BlackElo", "whiterating": "WhiteElo", "site": "Site"}


def take(text: Text, start: Position) -> Record:
    """Take a game: its tags, and its moves up to the result or to whatever comes next."""
    tags: dict[str, tuple[str, str]] = {}
    moves: list[str] = []
    length, in_comment, after_blank = 0, False, False
    while text.ahead(1):
        line = (whole := text.line()).strip()
        name = (found := TAG_START.match(line)) and fold(found[1])
        is_tag = bool(name) or (line[:1] == "[" and not in_comment)
        if is_tag and (moves or (name in _ONCE_A_GAME and name in tags)):
            break
        if not (in_comment or is_tag) and _is_outside(line, after_blank and bool(moves)):
            break
        text.skip(len(whole) + 1)
        limits.check("game", length := length + len(whole) + 1)
        after_blank, at = not line, 0
        while is_tag and (found := _TAG.match(line, at) or _TYPED_TAG.match(line, at)):
            value = _ESCAPED.sub(r"\1", found[2])
            tags.setdefault(fold(found[1]), (found[1], value))  # Edax's second Date is void.
            limits.check("details", len(tags))
            at = found.end()
        line = line[at:].strip()
        if is_tag and line[:1] in ("[", "［"):
            tags.setdefault("", ("", line))
        elif in_comment or (line and not line.startswith(("%", "#", "```", "\x1a"))):
            line, in_comment = _with_braces(line, in_comment)
            if not (is_tag and line[0] + line[-1] == "{}"):  # a remark on the tag
                moves.append(line)
            if not in_comment and RESULT.search(fold(line[-24:])):
                break
    return partial(_read, tags, "\n".join(moves), in_comment, start)


def read_fen_line(line: re.Match[str]) -> Game:
    """Replay a FEN that stands alone, and any moves after it."""
    moves = line.string[line.end() :].removeprefix(" moves").strip(" \"'`].")
    return _replay_from_fen(partial(read_moves, moves, describe=lambda _: None), line[0], "")


def _is_outside(line: str, after_moves: bool) -> bool:
    """Whether a line begins another game, or is the text that follows this one."""
    if line.startswith("(;") or not (after_moves and line):
        return properties.opening(line, 1) == 0 and line[0] == "("
    is_numbered = line.partition(".")[0].isdigit()
    is_first = line.startswith("1.") and not line.startswith("1..")
    goes_on = is_numbered or "{" in line[:40] or is_move_list(fold(line))
    return is_first or not goes_on or line.startswith('{"')


def _with_braces(line: str, in_comment: bool) -> tuple[str, bool]:
    """Put a semicolon's comment in braces, and say whether the line ends inside a comment."""
    for mark in _MARK.finditer(line):
        if mark[0] != ";":
            in_comment = mark[0] == "{"
        elif not in_comment:
            rest = fold(line[mark.end() :])
            if SQUARE.search(rest) and is_move_list(rest):
                break  # The semicolons only part the moves.
            return f"{line[: mark.start()]}{{{escape(line[mark.end() :], _IN_COMMENT)}}}", False
    return line, in_comment


def _read(found: dict[str, tuple[str, str]], moves: str, in_comment: bool, start: Position) -> Game:
    if "" in found:
        raise ParseError(Message("formats.bad_tag", text=quote(found[""][1])))
    if in_comment:
        raise ParseError(Message("formats.open_comment"))
    tags = {key: clean(value) for key, (_, value) in found.items()}
    if not (moves or tags.get("board") or tags.get("fen")):
        raise ParseError(Message("formats.no_moves"))
    # Board may also be the number of the table.
    boards = {key: split_board(fold(tags.get(key, ""))) for key in ("board", "fen")}
    board = boards["board"] or boards["fen"]
    kept = {
        _SPELLINGS.get(k, name): value for k, (name, value) in found.items() if not boards.get(k)
    }
    variant = fold(tags.get("variant", ""))
    play = partial(read_moves, moves, describe=partial(_describe, kept, tags.get("timecontrol")))
    if "anti" in variant:
        raise ParseError(ANTI)
    if re.search("10 ?x ?10|grand|flipello ?10", variant):
        raise unplayable_size()
    if board:
        return play(Position.parse(f"{board[0].cells} {board[0].side} {board[0].supply}"))
    if fen := tags.get("fen"):
        return _replay_from_fen(play, fen, fold(tags.get("site", "")) + variant)
    if size := tags.get("size") or tags.get("boardsize"):
        start = Position.start(read_size(fold(size)), start.rules)
    return play(start, assumed=True)


def _describe(details: dict[str, str], control: str | None, game: Game) -> None:
    """Set a game's details, and work out how long moves took from the time left after each."""
    describe(game, details)
    main, increment = (read_seconds(part) for part in f"{control}+".split("+")[:2])
    left: dict[Color, float | None] = dict.fromkeys(Color, main)
    for before, node in pairwise(game.nodes) if control else ():
        had, left[before.position.turn] = left[before.position.turn], node.clock
        if node.seconds is None and had is not None and node.clock is not None:
            node.seconds = max(round(had + (increment or 0) - node.clock, 3), 0)


def _replay_from_fen(play: Callable[[Position], Game], fen: str, producer: str) -> Game:
    starts, games = read_fen(fen, producer), []
    for start in starts:
        with suppress(OutflankError):
            games.append(play(start))
    usual = [game for game in games if game.start == Position.start(game.start.size)]
    if len(games) > 1 and not usual:
        raise ParseError(Message("formats.two_fens"))
    return (usual or games or [play(starts[0])])[0]


def write(game: Game) -> str:
    """Return a game as PGN, with its variations and all that is said of its moves."""
    details = details_of(game)
    tags = {name: details.pop(name, "?") for name in ("Event", "Date", "Black", "White")}
    tags["Date"] = _date(clean(game.date))
    tags |= _result_tags(game.recorded_result or game.result, game.start.size)
    if game.start != Position.start():
        tags["Board"] = str(game.start)
        if (game.start.size, game.start.rules) == (8, "othello"):
            tags["FEN"] = write_fen(game.start)
    for name, value in details.items():
        tags[free_name(re.sub(r"\W", "_", name), tags)] = value
    escaped = (value.replace("\\", "\\\\").replace('"', '\\"') for value in tags.values())
    head = "".join([f'[{name} "{value}"]\n' for name, value in zip(tags, escaped, strict=True)])
    return f"{head}\n{_movetext(game)}{tags['Result']}\n\n"


def _date(date: str) -> str:
    if not date or READ_DATE.fullmatch(date):
        return ".".join([*(date or "????").split("-"), "??", "??"][:3])
    return date


def _result_tags(result: Result | None, size: int) -> dict[str, str]:
    if result is None:
        return {"Result": "*"}
    if counts := counts_of(result, size):
        tags = {"Result": "{}-{}".format(*counts)}
    else:
        tags = {"Result": {Color.BLACK: "1-0", Color.WHITE: "0-1", None: "1/2-1/2"}[result.winner]}
        if result.margin is not None:
            tags["Margin"] = f"{result.margin:+g}"
    return tags


def _movetext(game: Game) -> str:
    words, end = [_comment(game.root) if game.root.is_annotated else ""], game.last

    def line(options: Sequence[Node], ply: int) -> None:
        is_broken = True  # After anything but a move, White's has its number too.
        while options:
            node, others = options[0], options[1:]
            words.append(f"{_NUMBERS[ply] if is_broken or not ply % 2 else ''}{node.move}")
            words.append(said := _marks(node) + _comment(node) if node.is_annotated else " ")
            options = node.children
            if node is end and options:
                # A variation stands in for a move, so one that goes on from the end repeats it.
                repeated = Node(node.before_pass or node.position, node.move)
                repeated.children, options, others = options, (), [repeated, *others]
            if others:
                variations(others, ply)
            is_broken, ply = said != " " or bool(others), ply + 1
            if node.before_pass:
                words.append(passing(node, ply, is_broken))
                is_broken, ply = node.pass_seconds is not None, ply + 1

    def variations(options: Sequence[Node], ply: int) -> None:
        for option in options:
            words.append("( ")
            line([option], ply)
            words.append(") ")

    def passing(node: Node, ply: int, is_broken: bool) -> str:
        time = "" if node.pass_seconds is None else f"{{[%emt {_clock(node.pass_seconds)}]}} "
        return f"{_NUMBERS[ply] if is_broken or not ply % 2 else ''}-- {time}"

    first = int(game.start.turn is Color.WHITE)
    if game.root.before_pass:
        words.append(passing(game.root, first, is_broken=True))
        first += 1
    (variations if end is game.root else line)(game.root.children, first)
    return "".join(words).replace(" \n", "\n")


def _marks(node: Node) -> str:
    """Return what follows a move's square: a mark such as "!" joined to it, and any others."""
    marks = sorted(node.mark.split(), key=lambda mark: mark[0] == "$")
    return "".join(f"{mark} " for mark in (marks if marks and marks[0][0] != "$" else ["", *marks]))


def _comment(node: Node) -> str:
    parts = [] if node.value is None else [f"[%eval {round(node.value, 4) + 0:g}]"]
    times = {"emt": node.seconds, "clk": node.clock}
    parts += [f"[%{kind} {_clock(time)}]" for kind, time in times.items() if time is not None]
    inside = " ".join([*parts, escape(clean_comment(node.comment), _IN_COMMENT)]).strip()
    return inside and f"{{{inside}}} "


def _clock(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds, 3), 60)
    return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}".rstrip("0").rstrip(".")
