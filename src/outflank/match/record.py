"""A match game, and what a result is worked out from. It is saved as one line of GGF."""

from dataclasses import dataclass, field
from itertools import pairwise

from outflank.formats.reading import parse_games
from outflank.formats.writing import format_game
from outflank.rules.color import Color
from outflank.rules.game import Game
from outflank.rules.result import result_of_margin

_PLAIN_COMMENT = "Comment"  # the tag of a GGF comment that has no label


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


def forfeit(game: Game, loser: Color, reason: str) -> None:
    """Mark a game as resigned, with a sentence that names the loser as its comment."""
    margin = game.start.size**2 * (-1 if loser is Color.BLACK else 1)
    game.recorded_result, game.tags = result_of_margin(margin, "resigned"), {_PLAIN_COMMENT: reason}


def summary_of(game: Game) -> GameSummary:
    """Return how a game of the referee's went."""
    result, seconds = game.recorded_result or game.result, dict.fromkeys(Color, 0.0)
    assert result is not None
    for before, node in pairwise(game.nodes):
        seconds[before.position.turn] += node.seconds or 0
    # A comment with a colon in it is read as a label and a value.
    comments = (f"{tag}: {text}" for tag, text in game.tags.items())
    reason = next(comments, "").removeprefix(f"{_PLAIN_COMMENT}: ") if result.ending else None
    names = {Color.BLACK: game.black, Color.WHITE: game.white}
    return GameSummary(int(result.margin or 0), seconds, reason, names)


def write_records(games: list[Game]) -> str:
    """Return a line for each game."""
    return "\n".join(format_game(game, "ggf").strip() for game in games)


def read_records(lines: str) -> list[GameSummary]:
    """Return the summary of each game that `write_records` wrote."""
    return list(map(summary_of, parse_games(lines)))
