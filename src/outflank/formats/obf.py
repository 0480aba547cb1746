"""Board strings, alone or followed by moves or by OBF's `move:score;` pairs."""

import re
from collections.abc import Iterable, Iterator

from outflank.formats.movetext import read_moves
from outflank.formats.replay import unplayable_size
from outflank.messages import Message
from outflank.rules.errors import ParseError, quote
from outflank.rules.game import Game
from outflank.rules.move import Move
from outflank.rules.position import Position

_MARKS = "-x*bow._·●○"
_WHOLE = (17, 37, 65)
_RUN = re.compile(rf"(?:[{_MARKS}](?!\d)|[\s/|])*+")
_GAPS = re.compile(r"[\s/|]+")
_DISC = re.compile("[xbow●○]")
_SIDE_IN_WORDS = re.compile(rf"(?<=[{_MARKS}])[ ,;]{{1,3}}(b|w)(?:lack|hite)(?: to move| to play)?")
_SIDE_APART = re.compile(rf"(?<=[{_MARKS}]{{16}}) ?[,;] ?(?=[xo*bw](?:$|[ ,;]))")
_SUPPLY = re.compile(r"reversi ?\d\d? ?/ ?\d\d?")
_PAIR = re.compile(r"([a-z-]\w?-?|pass) ?: ?([-+]?\d{1,3})")
_DAMAGED = re.compile(r"[-xo*.]{10}")


def is_board(text: str) -> bool:
    """Whether folded text begins with a board string, sound or not."""
    marks = _leading_marks(text)
    is_long = len(marks) in _WHOLE or (len(marks) >= 14 and len(set(marks)) > 1)
    return is_long and bool(_DISC.search(marks))


def is_only_marks(text: str) -> bool:
    """Whether folded text has nothing but the characters of a board, however few."""
    return _run_end(text) == len(text) and bool(_DISC.search(text)) and "-" in text


def holds_board(text: str) -> bool:
    """Whether a good part of a board string stands anywhere in folded text."""
    return any("o" in run or "x" in run for run in _DAMAGED.findall(text))


def read_board_line(text: str) -> Game:
    """Read folded text that begins with a board string."""
    text = _SIDE_APART.sub(" ", _SIDE_IN_WORDS.sub(r" \1", text), count=1)
    end = _run_end(text)
    marks, rest = _GAPS.sub("", text[:end]), text[end:]
    if len(marks) in (100, 101):
        raise unplayable_size()
    if len(marks) not in _WHOLE and rest.strip(",;"):
        marks += rest[0]  # Let the error name what broke the board off.
    if supply := _SUPPLY.match(rest):
        marks, rest = f"{marks} {supply[0]}", rest[supply.end() :]
    start = Position.parse(marks)
    if not _PAIR.search(rest):
        return read_moves(rest, start, assumed=False)
    game = Game(start)
    for pair in filter(None, map(str.strip, re.split("[;,]", rest))):
        if not (found := _PAIR.fullmatch(pair)):
            raise ParseError(Message("formats.bad_score", text=quote(pair)))
        if found[2] != "-127":  # Edax's dummy
            start.play(found[1])
            game.move_scores[Move(found[1])] = int(found[2])
    return game


def join_rows(lines: Iterable[str]) -> Iterator[str]:
    """Pass folded lines on, with a board that is spread over several made one."""
    held: list[str] = []
    marks = ""
    for line in lines:
        more = _leading_marks(line)
        if held and not _goes_on(marks, len(_leading_marks(held[-1])), more, line):
            yield " ".join(held)
            held, marks = [], ""
        held.append(line)
        marks += more
        if not more or len(marks) in _WHOLE or _run_end(line) < len(line):
            yield " ".join(held)
            held, marks = [], ""
    if held:
        yield " ".join(held)


def _goes_on(marks: str, width: int, more: str, line: str) -> bool:
    """Whether a line that begins with `more` adds to a board in rows of this width."""
    total = len(marks) + len(more)
    if not _DISC.search(marks) and len(more) != width:
        return False  # Those dashes were a rule, or a pass.
    if _run_end(line) < len(line) or len(more) in _WHOLE:
        return total in _WHOLE
    return bool(more) and total <= max(_WHOLE)


def _run_end(text: str) -> int:
    found = _RUN.match(text)
    return found.end() if found else 0


def _leading_marks(text: str) -> str:
    return _GAPS.sub("", text[: _run_end(text)])


def position_in(game: Game) -> Position:
    """Return where a game stands. A lone board stays as it was typed, even if it must pass."""
    return game.position if game.transcript else game.start


def write(game: Game) -> str:
    """Return a game's last position as a line of OBF."""
    scores = {} if game.transcript else game.move_scores
    pairs = "".join(f" {move.upper()[:2]}:{score:+};" for move, score in scores.items())
    return f"{position_in(game)};{pairs}\n"
