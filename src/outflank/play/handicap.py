"""Corner handicaps: the weaker player begins with one to four corners."""

from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError
from outflank.rules.position import Position

MOST_CORNERS = 4


def with_corners(start: Position, color: Color, corners: int) -> Position:
    """Give a colour corners, in the customary order: on 8x8, a1, h8, h1 and a8."""
    if not 0 <= corners <= MOST_CORNERS:
        raise OutflankError(Message("game.handicap_range", corners=corners))
    if not corners:
        return start
    if start.rules != "othello":
        raise OutflankError(Message("game.handicap_needs_othello"))
    last = start.size - 1
    given = sum(1 << square for square in (0, 9 * last, last, 8 * last)[:corners])
    black, white = start.bitboards
    discs = (black | given, white) if color is Color.BLACK else (black, white | given)
    return Position(*discs, start.turn, start.size)


def handicap_of(start: Position) -> int:
    """Return how many corners `with_corners` gave to make a position; 0 for any other position."""
    usual, corners = Position.start(start.size), sum(start.counts) - 4
    made = 0 < corners <= MOST_CORNERS and any(
        start == with_corners(usual, color, corners) for color in Color
    )
    return corners if made else 0
