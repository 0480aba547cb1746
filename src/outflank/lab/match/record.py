"""A match game as one line of GGF, which holds all that the result is worked out from."""

from collections.abc import Sequence
from dataclasses import dataclass

from outflank.lab.external.timed_ggf import read_headers, read_moves, write_timed
from outflank.rules.color import Color
from outflank.rules.game import Game


@dataclass(frozen=True)
class Forfeit:
    """A game given up or lost on a fault. The reason is a sentence that names the loser."""

    loser: Color
    reason: str


@dataclass(frozen=True)
class Outcome:
    """How a game went. A forfeit's margin is the whole board."""

    black_margin: int
    seconds: dict[Color, float]
    forfeit: str | None


def write_record(game: Game, seconds: Sequence[float], forfeit: Forfeit | None) -> str:
    """Return the game with each move's thinking time, and a forfeit's reason as its comment."""
    if forfeit is None:
        black, white = game.position.official_score
        return write_timed(game, seconds, {"RE": f"{black - white:+}"})
    margin = game.start.size**2 * (-1 if forfeit.loser is Color.BLACK else 1)
    return write_timed(game, seconds, {"RE": f"{margin:+}:r", "C": forfeit.reason})


def read_record(line: str) -> Outcome:
    """Return the outcome of a game that `write_record` wrote."""
    headers, seconds = read_headers(line), dict.fromkeys(Color, 0.0)
    for color, _, spent in read_moves(line):
        seconds[color] += spent
    return Outcome(int(headers["RE"].removesuffix(":r")), seconds, headers.get("C"))
