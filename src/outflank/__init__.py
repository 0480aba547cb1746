"""Othello to play, learn and program.

>>> from outflank import Position
>>> Position.start().play("f5").counts
(4, 1)
"""

from importlib import import_module
from typing import TYPE_CHECKING

from outflank.rules.color import Color
from outflank.rules.errors import IllegalMoveError, IllegalReason, OutflankError, ParseError
from outflank.rules.game import Game
from outflank.rules.move import Move
from outflank.rules.position import Position
from outflank.rules.result import Result
from outflank.rules.symmetry import Symmetry

if TYPE_CHECKING:
    from outflank.batch.boards import Boards
    from outflank.book.book import Book
    from outflank.coach.game_review import review
    from outflank.engine.analysis import Analysis
    from outflank.engine.limit import Limit, Stop
    from outflank.facade import Engine
    from outflank.formats.reading import parse_games, read_games
    from outflank.formats.writing import format_game, write_games
    from outflank.match.library import MatchResult, play_match
    from outflank.native.many import Analyses
    from outflank.opponents.ladder import OPPONENTS
    from outflank.play.tournaments.tournament import Tournament

__version__ = "1.1.0"
__all__ = [
    "OPPONENTS",
    "Analyses",
    "Analysis",
    "Boards",
    "Book",
    "Color",
    "Engine",
    "Game",
    "IllegalMoveError",
    "IllegalReason",
    "Limit",
    "MatchResult",
    "Move",
    "OutflankError",
    "ParseError",
    "Position",
    "Result",
    "Stop",
    "Symmetry",
    "Tournament",
    "format_game",
    "parse_games",
    "play_match",
    "read_games",
    "review",
    "write_games",
]

# Imported on first use, so that a program that needs only the rules starts at once.
_LAZY = {
    "OPPONENTS": "outflank.opponents.ladder",
    "Analyses": "outflank.native.many",
    "Analysis": "outflank.engine.analysis",
    "Boards": "outflank.batch.boards",
    "Book": "outflank.book.book",
    "Engine": "outflank.facade",
    "Limit": "outflank.engine.limit",
    "MatchResult": "outflank.match.library",
    "Stop": "outflank.engine.limit",
    "Tournament": "outflank.play.tournaments.tournament",
    "format_game": "outflank.formats.writing",
    "parse_games": "outflank.formats.reading",
    "play_match": "outflank.match.library",
    "read_games": "outflank.formats.reading",
    "review": "outflank.coach.game_review",
    "write_games": "outflank.formats.writing",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'outflank' has no attribute {name!r}")
        return getattr(import_module(_LAZY[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_LAZY})
