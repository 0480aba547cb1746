"""CSV with a row of headings. Rows without one are read as move lists with other columns."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice

from outflank.formats import obf
from outflank.formats.columns import (
    DELIMITERS,
    game_in_cells,
    is_moves,
    looks_like_a_game,
    split_row,
)
from outflank.formats.details import clean, read_date, result_to_write, set_result, set_tag
from outflank.formats.replay import Record, read_size
from outflank.formats.transcript import read_line
from outflank.messages import Message
from outflank.rules.errors import ParseError, quote
from outflank.rules.game import Game
from outflank.rules.position import RULES, Position
from outflank.rules.transcript import fold

HEADER = "black,white,date,event,result,black_discs,white_discs,start,moves\n"

_HEADINGS = {
    "moves": r"(?:game|all|full)?(?:moves|movelist|movesequence|transcript|kifu)|棋譜",
    "start": r"start(?:ing)?(?:position|board)?|position|board|obf",
    "black": r"(?:player)?black(?:player)?(?:name)?|黒",
    "white": r"(?:player)?white(?:player)?(?:name)?|白",
    "date": r"(?:game)?date(?:played|time)?|played(?:on|at)?|year",
    "event": r"(?:event|tournament)(?:name)?",
    "result": r"(?:game|recorded|final)?(?:result|score)",
    "winner": r"winner",
    "black_score": r"blackscore",
    "white_score": r"whitescore",
    "recomputed": r"(?:black|white)discs",
    "side": r"side(?:tomove)?|tomove|turn",
    "size": r"(?:board)?size",
    "rules": r"rules",
}
_HEADING = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _HEADINGS.items()))
_WINNERS = {"1": "black", "+1": "black", "-1": "white", "1-": "white", "(1)": "white"}
# Under "start", "position" or "board" may also stand a time, a rank or the number of a table.
_NO_BOARD = re.compile(r"standard|normal|default|xot|[a-z]?|\d[\w .:/+-]{0,30}")
_MOST_LINES = 70  # in a quoted cell: a move on each
# A spreadsheet runs a cell that begins so, and may take a semicolon for the start of a cell.
_FORMULA = re.compile(r"(^|;)(?=['\" ]*[-+=@＝＋－＠])")
_GUARD = re.compile(r"(^|;)'(?=['\" ]*[-+=@＝＋－＠])")


@dataclass(frozen=True)
class Header:
    """A row of headings: each as it was typed, and its meaning, or "" if it has none here."""

    delimiter: str
    headings: list[str]
    meanings: list[str]


def read_header(line: str) -> Header | None:
    """Return the header that a line is, if it is one."""
    for delimiter in DELIMITERS:
        if delimiter in line and len(line) < 10_000:
            headings = split_row(line, delimiter)
            found = [_HEADING.fullmatch(re.sub(r"[\W_]", "", fold(cell))) for cell in headings]
            meanings = [(match and match.lastgroup) or "" for match in found]
            known = set(meanings) - {""}
            if (len(known) > 1 or "moves" in known) and not any(
                (is_moves(cell) and len(cell) > 3) or obf.is_board(cell)
                for cell in map(fold, headings)
            ):
                return Header(delimiter, headings, meanings)
    return None


def records(lines: Iterable[str], start: Position) -> Iterator[Record]:
    """Yield the game in each row below the header."""
    header = None
    for row in _rows(iter(lines)):
        plain = fold(row)
        has_game = looks_like_a_game(plain) or "." * 16 in plain
        if (header is None or not has_game) and (found := read_header(row)):
            header = found
        elif header and (has_game or _is_data(plain, header)):
            yield partial(_read_row, row, header, start)


def _is_data(plain: str, header: Header) -> bool:
    """Whether a row with no moves in sight is a game all the same, and so must be reported."""
    is_remark = re.match(r"\W*(?:total|sum)\b|\s*(?:#|```)", plain)
    return bool(re.search(r"[^\W_]", plain)) and not is_remark


def _rows(lines: Iterator[str]) -> Iterator[str]:
    """Join the lines of a quoted cell. A stray quotation mark spoils only its own row."""
    ahead: deque[str] = deque()
    while True:
        if not ahead:
            ahead.extend(islice(lines, 1))
        if not ahead:
            return
        row = ahead.popleft()
        if row.count('"') % 2 and re.search(r'(?:^|[\t;,|])"(?:[^"]|"")*+$', row):
            ahead.extend(islice(lines, _MOST_LINES - len(ahead)))
            last = next((n for n, line in enumerate(ahead) if '"' in line.replace('""', "")), None)
            if last is not None and re.match(
                r'(?:[^"]|"")*+(?<![\t;,|])"(?:[\t;,|]|$)', ahead[last]
            ):
                row = " ".join([row, *(ahead.popleft() for _ in range(last + 1))])
        yield row


def _read_row(row: str, header: Header, start: Position) -> Game:
    cells = _align([_GUARD.sub(r"\1", cell) for cell in split_row(row, header.delimiter)], header)
    known: dict[str, str] = {}
    others = {}
    for number, (meaning, cell) in enumerate(zip(header.meanings, cells, strict=True)):
        if not meaning or (meaning == "start" and _NO_BOARD.fullmatch(fold(cell))):
            others[number] = cell
        elif cell and not (meaning == "moves" and cell.isdecimal()):  # Some tables count them.
            known.setdefault(meaning, cell)
    moves = fold(known.get("moves", ""))
    if not moves:
        counted = any(cell.isdecimal() for cell in _under("moves", cells, header))
        # Beside a blank "moves", other moves are something else, such as the opening.
        searched = counted or "moves" not in header.meanings
        unnamed = [fold(cell) for cell in _under("", cells, header)] if searched else []
        moves = game_in_cells(unnamed) or _damaged(unnamed, known)
        others = {n: cell for n, cell in others.items() if not is_moves(fold(cell))}
    if "start" in known:
        game = obf.read_board_line(fold(f"{known['start']} {known.get('side', '')};{moves}"))
    else:
        game = read_line(moves, _start_of(known, start))
    _set_details(game, known)
    for number, cell in others.items():
        if heading := header.headings[number]:
            set_tag(game, heading, cell)
    return game


def _under(meaning: str, cells: list[str], header: Header) -> list[str]:
    return [cell for cell, its in zip(cells, header.meanings, strict=True) if its == meaning]


def _damaged(cells: list[str], known: dict[str, str]) -> str:
    """Return what must be meant for the moves when no cell is a sound move list."""
    suspects = [cell for cell in cells if looks_like_a_game(cell)]
    if len([cell for cell in suspects if len(cell) > 4]) > 1:
        raise ParseError(Message("formats.two_move_columns"))
    if "start" in known:
        return ""
    if not suspects:
        raise ParseError(Message("formats.empty_row"))
    first, last = cells.index(suspects[0]), len(cells) - cells[::-1].index(suspects[-1])
    return " ".join(cells[first : last + (len(suspects) > 1)])


def _align(cells: list[str], header: Header) -> list[str]:
    """Return a cell for each heading, gathering moves that have spilled into further cells."""
    width = len(header.headings)
    if "moves" in header.meanings:
        at = header.meanings.index("moves")
        is_last = not any(header.headings[at + 1 :])
        spill = cells[at:] if is_last else cells[at : max(at, at + 1 + len(cells) - width)]
        if spill and is_moves(fold(" ".join(spill[:1] if is_last else spill))):
            cells = [*cells[:at], " ".join(spill).strip(), *cells[at + len(spill) :]]
    if any(cells[width:]) or ("moves" in header.meanings[len(cells) :]):
        raise ParseError(
            Message(
                "formats.bad_row", width=width, cells=len(cells), delimiter=repr(header.delimiter)
            )
        )
    return (cells + [""] * width)[:width]


def _start_of(known: dict[str, str], start: Position) -> Position:
    rules = fold(known.get("rules", start.rules))
    if rules not in RULES:
        raise ParseError(Message("rules.bad_rules", text=quote(rules)))
    return Position.start(read_size(fold(known.get("size", str(start.size)))), rules)


def _set_details(game: Game, known: dict[str, str]) -> None:
    game.black, game.white = clean(known.get("black", "")), clean(known.get("white", ""))
    game.event, game.date = clean(known.get("event", "")), read_date(known.get("date", ""))
    if winner := clean(known.get("winner", "")):
        by_name = {game.black: "black", game.white: "white"} if game.black != game.white else {}
        code = re.sub(r"(?:[.,]0+)?(?:e\+?0+)?$", "", fold(winner))
        set_result(game, by_name.get(winner) or _WINNERS.get(code, code))
    if (black := known.get("black_score", "")).isdecimal() and len(black) < 3:
        white = known.get("white_score") or game.start.size**2 - int(black)
        set_result(game, f"{black}-{white}")
    set_result(game, known.get("result", ""))


def no_formula(text: str) -> str:
    """Return a cell that a spreadsheet will show, and not run."""
    return _FORMULA.sub(r"\1'", clean(text))


def write(game: Game) -> str:
    """Return a game as a row under `HEADER`."""
    usual = game.start == Position.start() and game.transcript
    # A board that began with a dash would be a formula.
    start = "" if usual else str(game.start).replace("-", ".")
    details = (game.black, game.white, game.date, game.event)
    row = io.StringIO()
    csv.writer(row, lineterminator="\n").writerow(
        [
            *map(no_formula, details),
            result_to_write(game) or "",
            *game.position.counts,
            start,
            game.transcript,
        ]
    )
    return row.getvalue()
