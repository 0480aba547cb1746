"""Othello PGN. Black comes first, in each pair of moves and in the result."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from outflank.formats import limits, obf
from outflank.formats.columns import is_moves, looks_like_a_game
from outflank.formats.details import clean, clean_comment, describe, details_of, escape, free_name
from outflank.formats.fen import read_fen, write_fen
from outflank.formats.movetext import RESULT, read_moves
from outflank.formats.replay import ANTI, Record, read_size, unplayable_size
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError, ParseError, quote
from outflank.rules.game import Game
from outflank.rules.position import Position
from outflank.rules.result import Result, counts_of
from outflank.rules.transcript import fold
from outflank.rules.tree import Node, tree_of

TAG_START = re.compile(r"\s*[\[［]\s*(\w+)\s*[\"“”„＂]")

_TAG = re.compile(r'\s*\[\s*(\w+)\s*"((?:[^"\\]|\\.)*+)"\s*\]')
# As typed by hand: curly or full-width marks, or quotation marks inside that are not escaped.
_TYPED_TAG = re.compile(rf"{TAG_START.pattern}(.*)[\"“”＂]\s?[\]］]")
_ONCE_A_GAME = ("event", "black", "white", "result")
_SPELLINGS = {"blackrating": "BlackElo", "whiterating": "WhiteElo", "site": "Site"}


def records(lines: Iterable[str], start: Position) -> Iterator[Record]:
    """Yield each game, skipping titles between them."""
    entry = _Entry(start)
    for line in map(str.strip, lines):
        if entry.is_followed_by(line):
            yield entry.read
            entry = _Entry(start)
        entry.add(line)
    if entry.length:
        yield entry.read


class _Entry:
    """The lines of one game, gathered as they come."""

    def __init__(self, start: Position) -> None:
        self.length = 0
        self._start = start
        self._tags: dict[str, tuple[str, str]] = {}
        self._moves: list[str] = []
        self._bad_tag = ""
        self._in_comment = self._after_blank = self._closed = False

    def is_followed_by(self, line: str) -> bool:
        """Whether a line is the first of the next game."""
        if self._is_tag(line):
            name = (found := TAG_START.match(line)) and fold(found[1])
            return bool(self._moves) or (name in _ONCE_A_GAME and name in self._tags)
        if self._closed:
            return looks_like_a_game(fold(line)) and line[0] not in "{;%#"
        return bool(self._moves) and self._after_blank and bool(re.match(r"1\.(?!\.)", line))

    def add(self, line: str) -> None:
        """Take a line of this game, or pass over a remark."""
        if self._is_tag(line):
            self._count(line)
            line = self._add_tags(line)
        elif not line:
            self._after_blank = not self._in_comment
        if (line or self._in_comment) and not self._is_remark(fold(line)):
            self._count(line)
            self._add_moves(line)

    def _count(self, line: str) -> None:
        self._after_blank = False
        self.length += len(line) + 1
        limits.check("game", self.length)

    def _is_tag(self, line: str) -> bool:
        return bool(TAG_START.match(line)) or (line.startswith("[") and not self._in_comment)

    def _is_remark(self, line: str) -> bool:
        if self._in_comment or (self.length and line.startswith("{")):
            return False
        if self._closed or line.startswith(("%", "#", "```", "\x1a")):
            return True
        if self.length and not (self._after_blank and self._moves):
            return False
        part_of_game = "{" in line or RESULT.fullmatch(line) or re.match(r"\d+\.", line)
        return not (looks_like_a_game(line) or is_moves(line) or (self.length and part_of_game))

    def _add_tags(self, line: str) -> str:
        """Take the tags that begin a line, and return the rest of it."""
        at = 0
        while found := _TAG.match(line, at) or _TYPED_TAG.match(line, at):
            value = re.sub(r'\\(["\\])', r"\1", found[2])
            self._tags.setdefault(fold(found[1]), (found[1], value))  # Edax's second Date is void.
            at = found.end()
        if (rest := line[at:].strip()).startswith(("[", "［")):
            self._bad_tag = self._bad_tag or rest
            return ""
        return "" if re.fullmatch(r"\{[^{}]*\}", rest) else rest  # a remark on the tag

    def _add_moves(self, line: str) -> None:
        for mark in re.finditer("[{};]", line):
            if mark[0] != ";":
                self._in_comment = mark[0] == "{"
            elif not self._in_comment:
                # A semicolon begins a comment, unless it only parts moves.
                if not is_moves(fold(rest := line[mark.end() :])):
                    line = f"{line[: mark.start()]}{{{escape(rest)}}}"
                break
        self._moves.append(line)
        self._closed = not self._in_comment and bool(RESULT.search(fold(line[-24:])))

    def read(self) -> Game:
        """Replay the game."""
        if self._bad_tag:
            raise ParseError(Message("formats.bad_tag", text=quote(self._bad_tag)))
        if self._in_comment:
            raise ParseError(Message("formats.open_comment"))
        tags = {key: clean(value) for key, (_, value) in self._tags.items()}
        if not (self._moves or tags.get("board") or tags.get("fen")):
            raise ParseError(Message("formats.no_moves"))
        game = _replay("\n".join(self._moves), tags, self._start)
        if obf.is_board(fold(tags.get("board", ""))):
            del self._tags["board"]
        describe(game, {_SPELLINGS.get(key, name): v for key, (name, v) in self._tags.items()})
        return game


def _replay(moves: str, tags: dict[str, str], start: Position) -> Game:
    variant = fold(tags.get("variant", ""))
    play = partial(read_moves, moves, assumed=False, control=tags.get("timecontrol", ""))
    if "anti" in variant:
        raise ParseError(ANTI)
    if re.search("10 ?x ?10|grand|flipello ?10", variant):
        raise unplayable_size()
    for board in map(fold, (tags.get("board", ""), tags.get("fen", ""))):
        if obf.is_board(board):  # Otherwise Board is the number of the table.
            return play(obf.read_board_line(board).start)
    if fen := tags.get("fen"):
        return _replay_from_fen(play, fen, fold(tags.get("site", "")) + variant)
    if size := tags.get("size") or tags.get("boardsize"):
        start = Position.start(read_size(fold(size)), start.rules)
    return play(start, assumed=True)


def _replay_from_fen(play: Callable[[Position], Game], fen: str, producer: str) -> Game:
    edax, playstrategy = read_fen(fen)
    if "playstrategy" in producer or "flipello" in producer:
        return play(playstrategy)
    games = []
    for start in () if "edax" in producer else (edax, playstrategy):
        with suppress(OutflankError):
            games.append(play(start))
    usual = [game for game in games if game.start == Position.start(game.start.size)]
    if len(games) > 1 and not usual:
        raise ParseError(Message("formats.two_fens"))
    return (usual or games or [play(edax)])[0]


def write(game: Game) -> str:
    """Return a game as PGN, with its variations, comments and times."""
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
    escaped = {name: re.sub(r'(["\\])', r"\\\1", value) for name, value in tags.items()}
    head = "".join(f'[{name} "{value}"]\n' for name, value in escaped.items())
    return f"{head}\n{_movetext(game)}{tags['Result']}\n\n"


def _date(date: str) -> str:
    if re.fullmatch(r"(\d{4}(-\d\d){0,2})?", date):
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
    root, first = tree_of(game), int(game.start.turn is Color.WHITE)
    words = _comment(root.comment, None)

    def put(name: str, ply: int, comment: str, main: bool) -> None:
        if ply % 2 == 0 or not words or words[-1][-1] in "()}":
            new_line = "\n" if ply % 14 == 0 and words else ""
            words.append(f"{new_line}{ply // 2 + 1}{'...' if ply % 2 else '.'}")
        words.extend([name, *_comment(comment, game.move_times.get(ply - first) if main else None)])

    def line(options: list[Node], ply: int, main: bool) -> None:
        while options:
            node, *others = options
            put(node.move or "", ply, node.comment, main)
            variations(others, ply)
            ply += 1
            if (node.position.turn is Color.WHITE) != ply % 2:
                put("--", ply, "", main)
                ply += 1
            options = _options(node)

    def variations(options: list[Node], ply: int) -> None:
        for option in options:
            words.append("(")
            line([option], ply, main=False)
            words.append(")")

    if passes := game.start.must_pass:
        put("--", first, "", main=True)
    if game.transcript:
        line(_options(root), first + passes, main=True)
    else:
        variations(_options(root), first + passes)
    return "".join(f"{word} " for word in words).replace(" \n", "\n")


def _options(parent: Node) -> list[Node]:
    """Return the moves from a node. PGN ends a line beside longer ones by repeating its move."""
    options = []
    for node in parent.children.values():
        if node.stop == 0 and node.children:
            options += [replace(node, children={}), replace(node, comment="")]
        else:
            options += [node, Node(node.position, node.move)] if node.stop else [node]
    return options


def _comment(text: str, seconds: float | None) -> list[str]:
    time = ""
    if seconds is not None:
        minutes, seconds = divmod(round(seconds, 3), 60)
        clock = f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}".rstrip("0").rstrip(".")
        time = f"[%emt {clock}]"
    inside = f"{time} {escape(clean_comment(text))}".strip()
    return [f"{{{inside}}}"] if inside else []
