"""Our engine, speaking the Go Text Protocol (version 2) as Othello programs use it."""

import re
import time
from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import IO, TYPE_CHECKING

import outflank
from outflank.engine.limit import Limit, Stop
from outflank.formats.reading import read_games
from outflank.hosts.protocols.inbox import Inbox
from outflank.match.external.clock import LONGEST_SEARCH, Clock
from outflank.match.external.lines import TOO_LONG, Line, read_count, read_number
from outflank.match.own_bot import OwnBot
from outflank.messages import Message
from outflank.opponents.levels import check_level
from outflank.rules.color import Color
from outflank.rules.errors import IllegalMoveError, OutflankError
from outflank.rules.move import COLUMNS, PASS, Move
from outflank.rules.position import Position

if TYPE_CHECKING:
    from outflank.facade import Engine

Strength = str | Limit | OwnBot | None

_COLORS = {"b": Color.BLACK, "black": Color.BLACK, "w": Color.WHITE, "white": Color.WHITE}
_CONTROLS = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")
_UNTIMED = Limit(seconds=1.0)


class _RefusalError(Exception):
    """A failure whose wording the protocol fixes."""


class GtpEngine:
    """One session. `strength` is a level, a limit, a bot, or None to play by the host's clock."""

    def __init__(
        self,
        engine: "Engine",
        stream: IO[bytes],
        send: Callable[[str], object],
        strength: Strength = None,
    ) -> None:
        self._engine, self._send, self._strength = engine, send, strength
        self._inbox = Inbox(
            stream,
            interrupts=lambda line: line.split() == ["#", "interrupt"],
            quits=lambda line: _split(line)[1] == ["quit"],
        )
        self._history = [Position.start()]
        self._full_clock: Clock | None = None
        self._clocks: dict[Color, Clock] = {}
        # Each command, with the numbers of arguments that it takes.
        self._commands: dict[str, tuple[Callable[..., str | None], tuple[int, ...]]] = {
            "protocol_version": (lambda: "2", (0,)),
            "name": (lambda: "Outflank", (0,)),
            "version": (lambda: outflank.__version__, (0,)),
            "known_command": (lambda name: str(name in self._commands).lower(), (1,)),
            "list_commands": (lambda: "\n".join(self._commands), (0,)),
            "list_games": (lambda: "Othello", (0,)),
            "set_game": (_set_game, (1,)),
            "boardsize": (self._boardsize, (1,)),
            "clear_board": (lambda: self._begin([Position.start(self._position.size)]), (0,)),
            "komi": (_komi, (1,)),
            "play": (self._play, (2,)),
            "genmove": (self._genmove, (1,)),
            "reg_genmove": (lambda color: self._choose(_color(color)), (1,)),
            "undo": (self._undo, (0,)),
            "time_settings": (self._time_settings, (3,)),
            "time_left": (self._time_left, (3,)),
            "final_score": (self._final_score, (0,)),
            "showboard": (lambda: _draw(self._position), (0,)),
            "loadsgf": (self._loadsgf, (1, 2)),
            "grhino-setup_board": (self._setup_board, (2,)),
            "gogui-interrupt": (lambda: None, (0,)),
            "quit": (lambda: None, (0,)),
        }

    def run(self) -> None:
        """Answer commands until `quit` or the end of input."""
        for line in self._inbox:
            number, words = _split(line)
            if number or words:
                mark, text = self._answer(line, words)
                self._send(f"{mark}{number} {text}\n")

    @property
    def _position(self) -> Position:
        return self._history[-1]

    def _answer(self, line: Line, words: list[str]) -> tuple[str, str]:
        if line.is_cut:
            return "?", f"syntax error: {TOO_LONG}"
        if not words or words[0] not in self._commands:
            return "?", "unknown command"
        command, counts = self._commands[words[0]]
        if len(words) - 1 not in counts:
            return "?", "syntax error"
        try:
            return "=", command(*words[1:]) or ""
        except _RefusalError as error:
            return "?", str(error)
        except IllegalMoveError:
            return "?", "illegal move"
        except OutflankError as error:
            return "?", f"syntax error: {error}"

    def _begin(self, history: list[Position]) -> None:
        self._history = history
        self._reset_clocks()
        self._engine.clear()

    def _boardsize(self, text: str) -> None:
        size = read_count(text)
        try:
            start = Position.start(size)
        except OutflankError:
            raise _RefusalError("unacceptable size") from None
        self._begin([start])

    def _setup_board(self, cells: str, color: str) -> None:
        side = {"black": "X", "white": "O"}.get(color.lower(), color)
        self._begin([Position.parse(f"{cells} {side}")])

    def _loadsgf(self, name: str, before_move: str | None = None) -> None:
        length = None if before_move is None else read_count(before_move, 1)
        try:
            if not Path(name).is_file():  # A pipe or a device could block for ever.
                raise OutflankError(Message("protocols.not_a_file"))
            game = next(read_games(name), None)
        except (OutflankError, OSError) as error:
            raise _RefusalError(f"cannot load file: {' '.join(str(error).split())}") from None
        if game is None:
            raise _RefusalError("cannot load file: it holds no game")
        # The host may state a forced pass or not, so stop before each, as after a `play`.
        after = zip(game.moves, game.positions[1:], strict=True)
        history = [game.start, *(position for move, position in after if move is not PASS)]
        self._begin(list(islice(history, length)))

    def _turn_of(self, color: Color) -> Position:
        """Return the position with `color` to move, making the other side's pass if left out."""
        if self._position.turn is color or self._position.is_over:
            return self._position
        if not self._position.must_pass:
            raise _RefusalError("illegal move")
        return self._position.play(PASS)

    def _play(self, color: str, name: str) -> None:
        move, position = Move(name), self._turn_of(_color(color))
        self._history.append(position if position.is_over and move is PASS else position.play(move))

    def _genmove(self, name: str) -> str:
        color, started = _color(name), time.monotonic()
        move = self._choose(color)
        self._play(name, move)
        if color in self._clocks:
            self._clocks[color].spend(time.monotonic() - started)
        return move

    def _choose(self, color: Color) -> str:
        position, clock = self._turn_of(color), self._clocks.get(color)
        if position.is_over or position.must_pass:
            return PASS
        if isinstance(self._strength, OwnBot):
            try:
                return self._strength(position, Stop()).upper()
            except OutflankError as error:  # A blank line would end the response.
                raise _RefusalError("\n".join(filter(str.strip, str(error).splitlines()))) from None
        if isinstance(self._strength, str):
            try:
                check_level(self._strength, position)
            except OutflankError as error:
                raise _RefusalError(str(error)) from None
            seconds = clock.even_share(position) if clock else LONGEST_SEARCH
            with self._inbox.thinking(min(seconds, LONGEST_SEARCH)) as stop:
                return self._engine.choose(position, self._strength, stop=stop).upper()
        limit = self._strength or _UNTIMED
        if clock:
            limit = clock.bound(self._strength or Limit(), position)
        with self._inbox.thinking(LONGEST_SEARCH) as stop:
            return str(self._engine.analyse(position, limit, stop=stop).move).upper()

    def _undo(self) -> None:
        if len(self._history) == 1:
            raise _RefusalError("cannot undo")
        self._history.pop()

    def _time_settings(self, main: str, period: str, moves: str) -> None:
        clock = Clock(_seconds(main), period=_seconds(period), moves=read_count(moves))
        if not clock.period:
            clock.moves = 0
        # A period with no moves in it is the protocol's way to say "no time limit".
        self._full_clock = clock if clock.moves or (clock.left and not clock.period) else None
        self._reset_clocks()

    def _reset_clocks(self) -> None:
        full = self._full_clock
        self._clocks = {color: replace(full) for color in Color} if full else {}

    def _time_left(self, color: str, seconds: str, moves: str) -> None:
        left, moves_left = max(read_number(seconds), 0), read_count(moves)
        clock = self._clocks.get(_color(color), Clock(0))
        self._clocks[_color(color)] = replace(clock, left=left, moves_left=moves_left)

    def _final_score(self) -> str:
        if not self._position.is_over:
            raise _RefusalError("cannot score")
        black, white = self._position.official_score
        return "0" if black == white else f"{'B' if black > white else 'W'}+{abs(black - white)}"


def _split(line: str) -> tuple[str, list[str]]:
    """Return a command's id, if it has one, and its words."""
    words = _CONTROLS.sub("", line).partition("#")[0].split()
    if words and words[0].isascii() and words[0].isdigit():
        return words[0][:20], words[1:]
    return "", words


def _color(text: str) -> Color:
    if text.lower() not in _COLORS:
        raise OutflankError(Message("protocols.bad_color"))
    return _COLORS[text.lower()]


def _seconds(text: str) -> float:
    if (seconds := read_number(text)) < 0:
        raise OutflankError(Message("protocols.negative_time"))
    return seconds


def _set_game(name: str) -> None:
    if name.lower() != "othello":
        raise _RefusalError("unsupported game")


def _komi(text: str) -> None:
    read_number(text)  # Othello has none, but hosts made for Go always send it.


def _draw(position: Position) -> str:
    size, cells = position.size, str(position).replace("-", ".")
    black, white = position.counts
    state = "Game over" if position.is_over else f"{position.turn.title()} to move"
    rows = (f"{n + 1} {' '.join(cells[n * size : (n + 1) * size])}" for n in range(size))
    return "\n".join([f"{state}. X {black}, O {white}", f"  {' '.join(COLUMNS[:size])}", *rows])
