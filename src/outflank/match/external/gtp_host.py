"""Driving an outside GTP engine, with only what every known engine accepts."""

import re
from contextlib import suppress

from outflank.match.external.process import EngineFaultError, EngineProcess
from outflank.rules.errors import quote
from outflank.rules.game import Game
from outflank.rules.move import PASS

_REPLY = re.compile(r"([=?])\d*(?:\s+(.*))?")


class _RefusedError(EngineFaultError):
    """The engine answered with a failure."""


class GtpHost:
    """Sends lower-case colours, no ids and no passes, and asks only a side that has a move."""

    def __init__(self, process: EngineProcess, timeout: float) -> None:
        self._process, self._timeout = process, timeout
        self._told = 0
        with suppress(_RefusedError):
            self._ask("set_game Othello")

    def begin(self, game: Game, clock: float | None) -> None:
        """Start a game, with `clock` seconds for the engine's moves if it is timed."""
        self._ask(f"boardsize {game.start.size}")
        self._ask("clear_board")
        if clock is not None:
            self._ask(f"time_settings {max(int(clock), 1)} 0 0")
        self._told = 0

    def prepare(self, game: Game, clock: float | None) -> None:
        """Tell the engine of the moves that it has not seen, and of its time."""
        for position, move in zip(
            game.positions[self._told :], game.moves[self._told :], strict=False
        ):
            if move is not PASS:
                self._ask(f"play {position.turn[0]} {move}")
        self._told = len(game.moves)
        if clock is not None:
            with suppress(_RefusedError):
                self._ask(f"time_left {game.position.turn[0]} {max(int(clock), 0)} 0")

    def think(self, game: Game, clock: float | None) -> str:
        """Return the engine's move, unchecked."""
        self._told += 1  # `genmove` plays the move as well.
        return self._ask(f"genmove {game.position.turn[0]}", max(clock or 0, 0))

    def _ask(self, command: str, extra_seconds: float = 0) -> str:
        self._process.send(command, timeout=self._timeout + extra_seconds)
        while not (reply := _REPLY.fullmatch(self._process.receive().strip())):
            pass  # A banner, or a log line that belonged on standard error.
        while self._process.receive().strip():
            pass
        if reply[1] == "?":
            raise _RefusedError("refused", command=repr(command), answer=quote(reply[2] or "", 80))
        return reply[2] or ""
