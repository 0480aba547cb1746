"""A match game as one line of GGF, which holds all that the result is worked out from."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from outflank.match.external.timed_ggf import read_headers, read_moves, write_timed
from outflank.rules.color import Color
from outflank.rules.game import Game


@dataclass(frozen=True)
class Forfeit:
    """A game given up or lost on a fault. The reason is a sentence that names the loser."""

    loser: Color
    reason: str


@dataclass(frozen=True)
class GameSummary:
    """How a game went. A forfeit's margin is the whole board."""

    black_margin: int
    seconds: dict[Color, float]
    forfeit: str | None
    names: dict[Color, str] = field(default_factory=dict)

    def margin(self, color: Color) -> int:
        """Return one side's lead in discs."""
        return self.black_margin if color is Color.BLACK else -self.black_margin

    def points(self, color: Color) -> float:
        """Return 1 for a win, a half for a draw and 0 for a loss."""
        return 0.5 if self.black_margin == 0 else float(self.margin(color) > 0)


def write_record(game: Game, seconds: Sequence[float], forfeit: Forfeit | None) -> str:
    """Return the game with each move's thinking time, and a forfeit's reason as its comment."""
    if forfeit is None:
        black, white = game.position.official_score
        return write_timed(game, seconds, {"RE": f"{black - white:+}"})
    margin = game.start.size**2 * (-1 if forfeit.loser is Color.BLACK else 1)
    return write_timed(game, seconds, {"RE": f"{margin:+}:r", "CO": forfeit.reason})


def read_record(line: str) -> GameSummary:
    """Return the summary of a game that `write_record` wrote."""
    headers, seconds = read_headers(line), dict.fromkeys(Color, 0.0)
    for color, _, spent in read_moves(line):
        seconds[color] += spent
    names = {Color.BLACK: headers.get("PB", ""), Color.WHITE: headers.get("PW", "")}
    forfeit = headers.get("CO", headers.get("C"))  # Outflank 1.0 wrote C, which NBoard refuses.
    return GameSummary(int(headers["RE"].removesuffix(":r")), seconds, forfeit, names)
