"""WTHOR, the French Othello Federation's binary archive, and its tables of names."""

import datetime
import math
import re
import struct
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from outflank.formats import replay
from outflank.formats.details import clean
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError, ParseError, quote
from outflank.rules.game import Game, play_squares
from outflank.rules.move import MOVES, PASS
from outflank.rules.position import Position
from outflank.rules.result import counts_of, result_of_counts

# Creation date, games, names, year played, board size, puzzles, empties at the theoretical score.
_HEADER = struct.Struct("<4BIHHBBBx")
# Tournament, Black, White, Black's discs, Black's discs under perfect play, moves.
_GAME = struct.Struct("<HHHBB60s")
_WIDTHS = {".jou": 20, ".trn": 26}
SHARED_TABLES = ("wthor", "wth")

_START = Position.start()
_MOST_NAMES = 65_535
_MOVE_BY_CODE = {10 * (move.square // 8 + 1) + move.square % 8 + 1: move for move in MOVES[:64]}
_CODE_BY_MOVE = {move: code for code, move in _MOVE_BY_CODE.items()}
_SQUARE_BY_CODE = bytes(_MOVE_BY_CODE.get(code, PASS).square for code in range(256))
# With one square left, perfect play is what was played: the score to give when none is known.
_TRIVIAL_DEPTH = 1


def is_wthor(head: bytes) -> bool:
    """Whether a file begins with a WTHOR header."""
    if len(head) < _HEADER.size:
        return False
    century, _, month, day, games, _, _, size, puzzles, _ = _HEADER.unpack_from(head)
    dated = century in (0, 19, 20, 21) and month <= 12 and day <= 31
    return dated and games < 1 << 24 and size in (0, 8, 10) and puzzles < 2 and any(head[:16])


def is_table(name: str) -> bool:
    """Whether a file is named as a table of players or tournaments is."""
    return name.lower().endswith(tuple(_WIDTHS))


def records(
    head: bytes, rest: Iterable[bytes], name: str, beside: Callable[[str], bytes | None]
) -> Iterator[replay.Record | Message]:
    """Yield each game of the file `name`, with names from the tables beside it."""
    *_, promised, names, year, size, puzzles, depth = _HEADER.unpack_from(head)
    if size == 10:
        raise replay.unplayable_size()
    if puzzles:
        raise ParseError(Message("formats.wthor_puzzles"))
    if names and not promised:
        raise ParseError(Message("formats.wthor_names"))
    players, events = (_read_table(name, suffix, beside) for suffix in _WIDTHS)
    if not players and any(head[_HEADER.size : _HEADER.size + 6]):
        yield Message("formats.wthor_no_names")
    count, held, chunks = 0, head[_HEADER.size :], iter(rest)
    while True:
        whole = len(held) - len(held) % _GAME.size
        for fields in _GAME.iter_unpack(held[:whole]):
            count += 1
            if count <= promised or any(fields[-1]):  # Some files are padded with zeros.
                yield Record(fields, players, events, year, depth or 22)
        held = held[whole:]
        if (chunk := next(chunks, None)) is None:
            break
        held += chunk
    if count < promised or held.strip(b"\0\x1a\r\n"):
        message = Message("formats.wthor_short", games=promised)
        yield replay.failed(ParseError(message))


@dataclass(slots=True)
class Record:
    """One game of a file, with its tables of names. Calling it replays the game."""

    fields: tuple[int, int, int, int, int, bytes]
    players: bytes
    events: bytes
    year: int
    depth: int

    def __call__(self) -> Game:
        """Return the game, or raise the reason why it cannot be read."""
        (game, squares), (theoretical, codes) = self.unplayed(), self.fields[-2:]
        play_squares(game, squares)
        if (at := len(game.nodes) - 1) < len(squares):
            with replay.keeping_sheet(game, (MOVES[n] if n < 64 else "?" for n in squares)):
                if squares[at] == PASS.square:
                    fault = Message("formats.wthor_byte", code=codes[at])
                    raise ParseError(Message("rules.at_move", number=at + 1, fault=fault))
                replay.play(game, MOVES[squares[at]])  # This says why it is not legal.
        if self.depth != _TRIVIAL_DEPTH:
            game.tags["TheoreticalScore"] = str(theoretical)
            game.tags["TheoreticalEmpties"] = str(self.depth)
        return game

    def unplayed(self) -> tuple[Game, bytes]:
        """Return the game before its first move, and its squares, with 64 for a bad byte."""
        event, black, white, score, _, codes = self.fields
        game = Game(
            replay.facing(_START, _MOVE_BY_CODE.get(codes[0], "")),
            black=_name(self.players, black, ".jou"),
            white=_name(self.players, white, ".jou"),
            event=_name(self.events, event, ".trn"),
            date=f"{self.year:04}" if self.year else "",
            recorded_result=result_of_counts(score, 64 - score) if score <= 64 else None,
        )
        return game, codes.rstrip(b"\0").translate(_SQUARE_BY_CODE)


def neighbours(path: Path) -> dict[str, Path]:
    """Return the files in the same folder, by their names in lower case."""
    try:
        return {entry.name.lower(): entry for entry in sorted(path.parent.iterdir())}
    except OSError:
        return {}


def read_beside(path: Path, name: str) -> bytes | None:
    """Return a table from the same folder."""
    if table := neighbours(path).get(name):
        with table.open("rb") as file:
            return file.read(_HEADER.size + max(_WIDTHS.values()) * _MOST_NAMES)
    return None


def _read_table(name: str, suffix: str, beside: Callable[[str], bytes | None]) -> bytes:
    """Return a file's own table, or else a shared one."""
    for table in (stem + suffix for stem in (Path(name).stem.lower(), *SHARED_TABLES)):
        if (data := beside(table)) is not None:
            if not is_wthor(data):
                raise ParseError(Message("formats.wthor_bad_names", name=clean(table)))
            return data
    return b""


def _name(table: bytes, index: int, suffix: str) -> str:
    at = _HEADER.size + index * _WIDTHS[suffix]
    return clean(table[at : at + _WIDTHS[suffix]].partition(b"\0")[0].decode("cp1252", "replace"))


class Writer:
    """Gathers games in a spool, since the header that counts them comes first."""

    def __init__(self, spool: IO[bytes], *, named: bool) -> None:
        """Without `named` there will be no tables, and every name is written as unknown."""
        self._spool = spool
        self._named = named
        self._tables = {suffix: {"???": 0} for suffix in _WIDTHS}
        self._unscored = False
        self._years: set[int] = set()
        self._depths: set[int] = set()
        self._count = 0

    def add(self, game: Game) -> None:
        """Take a game, or raise if WTHOR cannot hold it."""
        if game.start != Position.start():
            raise OutflankError(_cannot_hold(game.start))
        black, white = self._index(".jou", game.black), self._index(".jou", game.white)
        event = self._index(".trn", game.event)
        theoretical, depth = (_small(game, f"Theoretical{tag}") for tag in ("Score", "Empties"))
        moves = bytes([_CODE_BY_MOVE[move] for move in game.moves if move is not PASS])
        self._spool.write(_GAME.pack(event, black, white, _score(game), theoretical or 0, moves))
        self._depths.add(depth if depth and theoretical is not None else _TRIVIAL_DEPTH)
        self._years.add(int(year[0]) if (year := re.search(r"\b\d{4}\b", game.date)) else 0)
        self._unscored |= not (game.recorded_result or game.position.is_over)
        self._count += 1

    def notes(self) -> Iterator[Message]:
        """Say what had to be changed."""
        names = [(name, suffix) for suffix, table in self._tables.items() for name in table]
        changed = [(name, _spell(name, end).decode("cp1252")) for name, end in names]
        if not self._named and len(names) > len(_WIDTHS):
            yield Message("formats.lost.names")
        elif changed := [(quote(name, 40), quote(new, 40)) for name, new in changed if name != new]:
            name, spelt = changed[0]
            yield Message("formats.lost.spelling", count=len(changed), name=name, spelt=spelt)
        if len(self._years) > 1:
            yield Message("formats.lost.years")
        if len(self._depths) > 1:
            yield Message("formats.lost.theoretical")
        if self._unscored:
            yield Message("formats.lost.score")

    def finish(self, file: IO[bytes]) -> None:
        """Write the file of games. Its one year and one depth are those that all games share."""
        year = min(self._years) if len(self._years) == 1 else 0
        depth = min(self._depths) if len(self._depths) == 1 else _TRIVIAL_DEPTH
        file.write(_header(self._count, 0, year, 8, depth))
        self._spool.seek(0)
        while block := bytearray(self._spool.read(1000 * _GAME.size)):
            if depth == _TRIVIAL_DEPTH:
                block[7 :: _GAME.size] = block[6 :: _GAME.size]
            file.write(block)

    def table(self, suffix: str) -> bytes:
        """Return the table of players (".jou") or of tournaments (".trn")."""
        names = [
            _spell(name, suffix).ljust(_WIDTHS[suffix], b"\0") for name in self._tables[suffix]
        ]
        return b"".join([_header(0, len(names), 0, 0, 0), *names])

    def _index(self, suffix: str, name: str) -> int:
        name, table = unicodedata.normalize("NFC", clean(name)) or "???", self._tables[suffix]
        if name not in table and len(table) == _MOST_NAMES:
            raise OutflankError(Message("formats.wthor_full", limit=_MOST_NAMES))
        index = table.setdefault(name, len(table))
        return index if self._named else 0


def _spell(name: str, suffix: str) -> bytes:
    return name.encode("cp1252", "replace")[: _WIDTHS[suffix] - 1]


def _cannot_hold(start: Position) -> Message:
    if start.rules == "reversi":
        return Message("formats.wthor_reversi")
    if start.size != 8:
        return Message("formats.wthor_size", size=start.size)
    return Message("formats.wthor_set_up")


def _small(game: Game, tag: str) -> int | None:
    value = game.tags.get(tag, "")
    return int(value) if re.fullmatch("[0-9]{1,2}", value) and int(value) <= 64 else None


def _score(game: Game) -> int:
    """Return Black's discs out of 64. The format has no way to leave them unsaid."""
    result, (standing, _) = game.recorded_result or game.result, game.position.official_score
    if result is None:
        return standing
    if (counts := counts_of(result, 8)) and sum(counts) == 64:
        return counts[0]
    leader = Color.BLACK if standing > 32 else Color.WHITE if standing < 32 else None
    if game.position.is_over and leader is result.winner:
        return standing
    lead = min(math.ceil(abs(result.margin or 64) / 2), 32)
    return 32 + {Color.BLACK: lead, Color.WHITE: -lead, None: 0}[result.winner]


def _header(games: int, names: int, year: int, size: int, depth: int) -> bytes:
    today = datetime.date.today()
    made = (*divmod(today.year, 100), today.month, today.day)
    return _HEADER.pack(*made, games, names, year, size, 0, depth)
