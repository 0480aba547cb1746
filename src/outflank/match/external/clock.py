"""A side's clock, and how much of it the next move may take."""

from dataclasses import dataclass, replace

from outflank.engine.limit import Limit
from outflank.formats.details import read_seconds
from outflank.rules.color import Color
from outflank.rules.game import Game
from outflank.rules.position import Position

LONGEST_SEARCH = 3600.0  # Seconds, for any one command.
_SHORTEST_SEARCH = 0.001
_RESERVE = 0.05  # Seconds kept back for the pipes and the host.
_SAFE_SHARE = 0.9


@dataclass
class Clock:
    """Main time with an increment, then Canadian overtime: `period` seconds for `moves` moves.

    Attributes:
        left: Seconds of main time, or of the period once `moves_left` is above zero.
    """

    left: float
    increment: float = 0.0
    period: float = 0.0
    moves: int = 0
    moves_left: int = 0

    def spend(self, seconds: float) -> None:
        """Account for one move."""
        self.left += self.increment - seconds
        if self.moves and not self.moves_left and self.left <= 0:
            self.left, self.moves_left = self.left + self.period, self.moves
        if self.moves_left:
            self.moves_left -= 1
            if not self.moves_left:
                self.left, self.moves_left = self.period, self.moves

    def even_share(self, position: Position) -> float:
        """Return the next move's seconds, if each remaining move took the same."""
        most, whole_game = self._allowance(position)
        return most if whole_game is None else min(most, whole_game / _turns_left(position))

    def bound(self, limit: Limit, position: Position) -> Limit:
        """Return `limit`, tightened so that the move is made in time."""
        most, whole_game = self._allowance(position)
        return replace(limit, seconds=min(limit.seconds or most, most), clock=whole_game)

    def _allowance(self, position: Position) -> tuple[float, float | None]:
        """Return the most for this move, and for all that are left unless in overtime."""
        if self.moves_left:
            return _safe(self.left / self.moves_left), None
        overtime = self.period / self.moves if self.moves else 0.0
        to_come = (self.increment + overtime) * _turns_left(position)
        return _safe(self.left + overtime), _safe(self.left + to_come)


def clocks_of(game: Game) -> dict[Color, Clock]:
    """Return the clock of each side that has one, as it stands after the moves."""
    shared = game.tags.get("Clock") or game.tags.get("TimeControl", "").replace("+", "/")
    clocks, times = {}, dict(game.move_times)
    for color in Color:
        parts = f"{game.tags.get(f'{color.title()}Clock', shared)}/".split("/")
        main, increment = (read_seconds(part) or 0 for part in parts[:2])
        if main or increment:
            clocks[color] = Clock(main, increment)
    for at, position in enumerate(game.positions[:-1]):
        if position.turn in clocks:
            clocks[position.turn].spend(times.get(at, 0))
    return clocks


def _turns_left(position: Position) -> int:
    return max((position.empties + 1) // 2, 1)


def _safe(seconds: float) -> float:
    return min(max(seconds * _SAFE_SHARE - _RESERVE, _SHORTEST_SEARCH), 30 * LONGEST_SEARCH)
