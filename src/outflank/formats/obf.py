"""Writing a game on one line: as a move list, or as a board string with OBF's scores."""

from outflank.rules.game import Game
from outflank.rules.position import Position


def position_in(game: Game) -> Position:
    """Return where a game stands. A lone board stays as it was typed, even if it must pass."""
    return game.position if game.transcript else game.start


def write(game: Game) -> str:
    """Return a game's last position as a line of OBF."""
    scores = {} if game.transcript else game.move_scores
    pairs = "".join(f" {move.upper()[:2]}:{score:+};" for move, score in scores.items())
    return f"{position_in(game)};{pairs}\n"


def write_moves(game: Game) -> str:
    """Return a game's moves, after the board if it is not the usual start."""
    usual = game.start == Position.start() and game.transcript
    return f"{game.transcript}\n" if usual else f"{game.start};{game.transcript}\n"
