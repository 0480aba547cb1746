"""Driving an outside engine over the NBoard protocol, as the NBoard window does."""

from itertools import count

from outflank.formats.writing import format_game
from outflank.match.external.lines import split_move
from outflank.match.external.process import EngineProcess
from outflank.rules.game import Game
from outflank.rules.move import PASS

_UNTIMED = 5 * 3600  # The protocol has no way to say "no clock".

DEFAULT_DEPTH = 12


class NboardHost:
    """Pings after each change of position, so that no stale reply is taken for a move."""

    def __init__(self, process: EngineProcess, timeout: float, depth: int) -> None:
        self._process, self._timeout = process, timeout
        self._pings = count(1)
        self._told = 0
        self._clock: float | None = None
        self._send_and_sync("nboard 2", f"set depth {depth}")

    def begin(self, game: Game, clock: float | None) -> None:
        """Start a game, with `clock` seconds for the engine's moves if it is timed."""
        timed = game.copy()
        timed.tags = {"Clock": "{}:{:02}".format(*divmod(max(int(clock or _UNTIMED), 1), 60))}
        self._send_and_sync(f"set game {format_game(timed, 'ggf').strip()}")
        self._told, self._clock = len(game.moves), clock

    def prepare(self, game: Game, clock: float | None) -> None:
        """Tell the engine of the moves that it has not seen, and of its time."""
        names = ["PA" if move is PASS else move.upper() for move in game.moves[self._told :]]
        if clock is not None and self._clock is not None and clock < self._clock:
            names[0] += f"//{self._clock - clock:.3f}"  # Its own last move, which `go` left unmade.
        self._send_and_sync(*(f"move {name}" for name in names))
        self._told, self._clock = len(game.moves), clock

    def think(self, game: Game, clock: float | None) -> str:
        """Return the engine's move, unchecked."""
        self._process.send("go", timeout=self._timeout + max(clock or 0, 0))
        while not (line := self._process.receive().strip()).startswith("==="):
            pass
        return split_move(line.removeprefix("==="))[0]

    def _send_and_sync(self, *lines: str) -> None:
        number = str(next(self._pings))
        self._process.send(*lines, f"ping {number}", timeout=self._timeout)
        while self._process.receive().split() != ["pong", number]:
            pass
