"""Othello PGN. Black comes first, in each pair of moves and in the result."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import cast, get_args

from outflank.formats import obf
from outflank.formats.columns import is_moves, looks_like_a_game
from outflank.formats.details import clean, read_date, result_to_write, set_result, set_tag
from outflank.formats.fen import read_fen, write_fen
from outflank.formats.limits import check_length
from outflank.formats.movetext import RESULT, read_moves
from outflank.formats.replay import ANTI, Record, read_size, unplayable_size
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError, ParseError, quote
from outflank.rules.game import Game
from outflank.rules.move import PASS
from outflank.rules.position import Position
from outflank.rules.result import Ending, Result, counts_of
from outflank.rules.transcript import fold

TAG_START = re.compile(r"\s*[\[［]\s*(\w+)\s*[\"“”„＂]")

_TAG = re.compile(r'\s*\[\s*(\w+)\s*"((?:[^"\\]|\\.)*+)"\s*\]')
# As typed by hand: curly or full-width marks, or quotation marks inside that are not escaped.
_TYPED_TAG = re.compile(rf"{TAG_START.pattern}(.*)[\"“”＂]\s?[\]］]")
_ONCE_A_GAME = ("event", "black", "white", "result")
_OWN_TAGS = (*_ONCE_A_GAME, "date", "board", "fen", "setup", "size", "boardsize", "margin")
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
        if line and not self._is_remark(fold(line)):
            self._count(line)
            self._add_moves(fold(line))

    def _count(self, line: str) -> None:
        self._after_blank = False
        self.length += len(line) + 1
        check_length(self.length)

    def _is_tag(self, line: str) -> bool:
        return bool(TAG_START.match(line)) or (line.startswith("[") and not self._in_comment)

    def _is_remark(self, line: str) -> bool:
        if self._in_comment:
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
                line = line if is_moves(line[mark.end() :]) else line[: mark.start()].rstrip()
                break
        if line:
            self._moves.append(line)
            self._closed = not self._in_comment and bool(RESULT.search(line[-24:]))

    def read(self) -> Game:
        """Replay the game."""
        if self._bad_tag:
            raise ParseError(Message("formats.bad_tag", text=quote(self._bad_tag)))
        if self._in_comment:
            raise ParseError(Message("formats.open_comment"))
        tags = {key: clean(value) for key, (_, value) in self._tags.items()}
        if not (self._moves or tags.get("board") or tags.get("fen")):
            raise ParseError(Message("formats.no_moves"))
        game = _replay(" ".join(self._moves), tags, self._start)
        game.black, game.white = tags.get("black", ""), tags.get("white", "")
        game.event, game.date = tags.get("event", ""), read_date(tags.get("date", ""))
        set_result(game, tags.get("result", ""))
        set_result(game, tags.get("margin", ""), margins=True)
        if game.recorded_result and tags.get("termination") in get_args(Ending):
            ending = cast(Ending, tags.pop("termination"))
            game.recorded_result = replace(game.recorded_result, ending=ending)
        for key, value in tags.items():
            if key not in _OWN_TAGS or (key == "board" and not obf.is_board(fold(value))):
                set_tag(game, _SPELLINGS.get(key, self._tags[key][0]), value)
        return game


def _replay(moves: str, tags: dict[str, str], start: Position) -> Game:
    variant = fold(tags.get("variant", ""))
    if "anti" in variant:
        raise ParseError(ANTI)
    if re.search("10 ?x ?10|grand|flipello ?10", variant):
        raise unplayable_size()
    for board in map(fold, (tags.get("board", ""), tags.get("fen", ""))):
        if obf.is_board(board):  # Otherwise Board is the number of the table.
            return read_moves(moves, obf.read_board_line(board).start, assumed=False)
    if fen := tags.get("fen"):
        return _replay_from_fen(moves, fen, fold(tags.get("site", "")) + variant)
    if size := tags.get("size") or tags.get("boardsize"):
        start = Position.start(read_size(fold(size)), start.rules)
    return read_moves(moves, start)


def _replay_from_fen(moves: str, fen: str, producer: str) -> Game:
    edax, playstrategy = read_fen(fen)
    if "playstrategy" in producer or "flipello" in producer:
        return read_moves(moves, playstrategy, assumed=False)
    games = []
    for start in () if "edax" in producer else (edax, playstrategy):
        with suppress(OutflankError):
            games.append(read_moves(moves, start, assumed=False))
    usual = [game for game in games if game.start == Position.start(game.start.size)]
    if len(games) > 1 and not usual:
        raise ParseError(Message("formats.two_fens"))
    return (usual or games or [read_moves(moves, edax, assumed=False)])[0]


def write(game: Game) -> str:
    """Return a game as PGN, without its variations."""
    result = result_to_write(game)
    tags = {"Event": game.event, "Date": _date(game.date), "Black": game.black, "White": game.white}
    tags |= _result_tags(result, game.start.size)
    if game.start != Position.start():
        tags["Board"] = str(game.start)
        if (game.start.size, game.start.rules) == (8, "othello"):
            tags["FEN"] = write_fen(game.start)
    taken = {*_OWN_TAGS, *map(str.lower, tags)} - ({"board"} if "Board" not in tags else set())
    for name, value in game.tags.items():
        name = re.sub(r"\W", "_", name, flags=re.ASCII)  # noqa: PLW2901
        if name and name.lower() not in taken:
            taken.add(name.lower())
            tags[name] = value
    escaped = {name: re.sub(r'(["\\])', r"\\\1", clean(value)) for name, value in tags.items()}
    head = "".join(f'[{name} "{value or "?"}"]\n' for name, value in escaped.items())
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
    return tags | ({"Termination": result.ending} if result.ending else {})


def _movetext(game: Game) -> str:
    names = ["--" if move is PASS else str(move) for move in game.moves]
    if game.start.turn is Color.WHITE and names:
        names.insert(0, "..")
    pairs = [f"{at // 2 + 1}. {' '.join(names[at : at + 2])}" for at in range(0, len(names), 2)]
    lines = [" ".join(pairs[at : at + 7]) for at in range(0, len(pairs), 7)]
    return "\n".join(lines).replace(". ..", "...") + (" " if lines else "")
