"""Files of move lists and board strings: a game a line, or wrapped over several."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property, partial

from outflank.formats import obf
from outflank.formats.columns import game_in_line, is_moves, is_title
from outflank.formats.movetext import RESULT, SQUARE, is_move_list, read_moves
from outflank.formats.replay import Record, add_note, failed
from outflank.messages import Message
from outflank.rules.errors import OutflankError, ParseError, quote
from outflank.rules.game import Game
from outflank.rules.position import Position
from outflank.rules.transcript import fold

_COMMENT = re.compile(r"(?:^|\s)(?:#(?!\d+\W+[a-h]\d)|%|//|```).*")
_HEADING = re.compile(r":$|\bvs?\b|^\W*(?:game|round|position|problem)\b|^(?:total|moves)\b")
_CUT_MOVE = re.compile(r"[a-h][1-8][a-h]$")
_LATER_NUMBER = re.compile(r"(?:[2-9]|\d\d)\. ?(?:[a-h][1-8]|--|pa\w*)(?: |$)")
_PLAIN_BOARD = re.compile(r"[-xo]{64} [xo];?")
_MOST_LINES = 130  # a move or a pass on each


def read_line(text: str, start: Position) -> Game:
    """Read one game from folded text: a move list, or a board string and what follows it."""
    return obf.read_board_line(text) if obf.is_board(text) else read_moves(text, start)


def records(lines: Iterable[str], start: Position) -> Iterator[Record]:
    """Yield each game, skipping titles and comments."""
    entry: _Entry | None = None
    title = ""
    listing = False  # whether this file has been seen to hold a game a line
    apart = True  # whether a blank line, or the top of the file, comes after the last game
    for line in obf.join_rows(_mend_cut_moves(map(_bare, lines))):
        if not any(map(str.isalnum, line)) and not obf.is_board(line):
            apart = apart or line != "--"
        elif entry and entry.take(line, apart, listing):
            apart = False
        elif (text := _game_text(line)) or not (apart or _HEADING.search(line)):
            if entry:
                listing = listing or (not apart and len(entry.lines) == 1)
                yield from entry.close(listing or not apart)
            entry, apart = _Entry(text or line, start, whole=text != line), False
        else:
            apart, title = True, line
    if entry:
        yield from entry.close(listing)
    # With no game below it, a scrap such as "z9" was meant for one.
    elif obf.is_only_marks(title):
        yield partial(obf.read_board_line, title)
    elif is_move_list(title) and re.search("[a-z]", title):
        yield partial(read_moves, title, start)


def _bare(line: str) -> str:
    line = _COMMENT.sub("", fold(line)).strip(" \t\x1a").removeprefix("#")
    quoted = line[:1] in ("'", '"') and line.count(line[0]) == 2 and line.endswith(line[0])
    return line[1:-1].strip() if quoted else line.removeprefix("'")


def _mend_cut_moves(lines: Iterable[str]) -> Iterator[str]:
    """Give back its digit to a move that a line break has cut in two."""
    held = ""
    for line in lines:
        rest = line
        if held:
            digit, rest = (line[0], line[1:]) if line[:1].isdigit() else ("", line)
            yield held + digit
        held = rest if _CUT_MOVE.search(rest[-3:]) else ""
        if not held:
            yield rest
    if held:
        yield held


def _game_text(line: str) -> str | None:
    if _PLAIN_BOARD.fullmatch(line):  # Files of these are long, and are counted before they run.
        return line
    if is_moves(line) or (obf.is_board(line) and _attempt(line, Position.start())):
        return line
    if is_title(line):
        return None
    with suppress(ParseError):
        return game_in_line(line) or line
    return line


def _squares(text: str) -> set[str]:
    return set(SQUARE.findall(text))


def _attempt(text: str, start: Position) -> Game | None:
    with suppress(OutflankError):
        return read_line(text, start)
    return None


class _Entry:
    """The lines of one game. The rules decide whether the next line is another of them."""

    def __init__(self, line: str, start: Position, whole: bool) -> None:
        self.lines = [line]
        self._start = start
        self._whole = whole
        self._each_could_start = not obf.is_board(line)

    @cached_property
    def _game(self) -> Game | None:
        return _attempt(self.lines[0], self._start)

    def take(self, line: str, apart: bool, listing: bool) -> bool:
        """Add a line if it goes on with this game."""
        if obf.is_board(line):
            return False
        first = SQUARE.search(line)
        # Two lines with many squares in common are two games, which needs no replay to see.
        again = len(_squares(line) & _squares(self.lines[0])) > 16
        if self._whole or len(self.lines) > _MOST_LINES or again:
            return False
        if (game := self._game) and game.recorded_result:
            return False
        longer = None
        if game and (first[0] in game.position.legal_moves if first else RESULT.fullmatch(line)):
            longer = _attempt(" ".join([*self.lines, line]), self._start)
        if longer:
            could_start = self._could_start(line)
            in_a_list = (listing or line.startswith("1.")) and game and game.transcript
            if could_start and (apart or in_a_list):
                return False
            self._each_could_start &= could_start
        elif apart or not self._is_damaged_sequel(line, listing):
            return False
        self.lines.append(line)
        self._game = longer
        return True

    def close(self, listing: bool) -> Iterator[Record]:
        """Yield the game, or the games if each line proves to be one."""
        if len(self.lines) > 1 and self._game and self._each_could_start:
            if listing:
                yield from (partial(read_line, line, self._start) for line in self.lines)
                return
            message = Message(
                "formats.one_or_many", lines=len(self.lines), text=quote(self.lines[0])
            )
            yield failed(ParseError(message))
        else:
            yield self._read

    def _read(self) -> Game:
        try:
            return self._game or read_line(" ".join(self.lines), self._start)
        except ParseError as error:
            if re.search(r"^(?!pass)[^\W\d]{3}| (?!pass)[^\W\d]{4}", self.lines[0]):
                add_note(error, Message("formats.mark_title"))
            raise

    def _could_start(self, line: str) -> bool:
        game = None if _LATER_NUMBER.match(line) else _attempt(line, self._start)
        return bool(game and game.transcript and game.start == self._start)

    def _is_damaged_sequel(self, line: str, listing: bool) -> bool:
        """Whether a line that does not replay is still part of this game, so both are bad."""
        if self._game and self._game.position.is_over:
            return False
        if _LATER_NUMBER.match(line) and self.lines[0].startswith("1."):
            return True
        # A square is played once in a game, while two games have many in common.
        mine = _squares(" ".join(self.lines))
        squares = SQUARE.findall(line)
        if not squares or len(mine.intersection(squares)) > len(squares) // 8:
            return False
        if len(self.lines) > 1:
            return not (self._game and self._could_start(line))
        return not listing and len(mine) >= 8 and len(squares) >= 4 and not self._could_start(line)


def write(game: Game) -> str:
    """Return a game's moves on one line, after the board if it is not the usual start."""
    if game.start == Position.start() and game.transcript:
        return f"{game.transcript}\n"
    return f"{game.start};{game.transcript}\n"


def gap(before: Game, after: Game) -> str:
    """Return a blank line if one game's moves could be read as the rest of the other's."""
    if before.position.is_over or after.start != Position.start():
        return ""
    return "\n" if _attempt(write(before).lower().strip() + after.transcript, after.start) else ""
