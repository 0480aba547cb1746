"""A player's two repertoires.

Each move is a row, so that importing another device's data joins the two sets of lines.
"""

import re
from collections.abc import Mapping
from functools import lru_cache

from outflank.book.repertoire import FIRST_MOVE, Repertoire
from outflank.formats.details import clean_comment
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError
from outflank.rules.game import Game
from outflank.store.database import Database
from outflank.store.game_rows import LATEST_TIME, Row

MOST_MOVES = 3000  # for each colour
LONGEST_COMMENT = 4000

_ADD = """
    INSERT INTO repertoires VALUES (:player, :color, :line, coalesce(:comment, ''), :place, :now)
    ON CONFLICT DO UPDATE SET comment = :comment, updated = :now WHERE comment != :comment
"""


class Repertoires:
    """One player's repertoires."""

    def __init__(self, database: Database, player: str) -> None:
        self._database, self._player = database, player

    def get(self, color: Color) -> Repertoire:
        """Return a repertoire. Do not change it."""
        return _built(color, tuple((row["line"], row["comment"]) for row in self._rows(color)))

    def add(self, color: Color, lines: Mapping[str, str | None], now: float) -> int:
        """Add lines, each after its own beginning, and return how many moves were new.

        Each line has a comment, or None to keep the one that it has.
        """
        rows = self._rows(color)
        held = {row["line"] for row in rows} | {""}
        new = len(lines.keys() - held)
        if len(held) - 1 + new > MOST_MOVES:
            raise OutflankError(Message("repertoire.full", most=MOST_MOVES))
        if any(len(comment or "") > LONGEST_COMMENT for comment in lines.values()):
            raise OutflankError(Message("repertoire.long_comment", most=LONGEST_COMMENT))
        shared = {"player": self._player, "color": color, "now": now}
        placed = enumerate(lines.items(), rows[-1]["place"] + 1 if rows else 0)
        self._database.write(
            *(
                (_ADD, shared | {"line": line, "comment": comment, "place": place})
                for place, (line, comment) in placed
            )
        )
        return new

    def remove(self, color: Color, line: str) -> None:
        """Remove a line's last move, and all that follows it."""
        sql = "DELETE FROM repertoires WHERE player = ? AND color = ? AND substr(line, 1, ?) = ?"
        self._database.write((sql, (self._player, color, len(line), line)))

    def _rows(self, color: Color) -> list[Row]:
        sql = """
            SELECT line, comment, place FROM repertoires WHERE player = ? AND color = ?
            ORDER BY place, line
        """
        return self._database.query(sql, (self._player, color))


_built = lru_cache(16)(Repertoire)  # A drill asks for the same one at every move.


def check_line(row: Row) -> None:
    """Refuse an imported row that is not a move of a repertoire."""
    sound = (
        row["color"] in tuple(Color)
        and re.fullmatch(f"({FIRST_MOVE}([a-h][1-8]){{0,59}})?", row["line"])
        and row["comment"] == clean_comment(row["comment"])[:LONGEST_COMMENT]
        and 0 <= row["updated"] < LATEST_TIME
    )
    if not sound:
        raise OutflankError(Message("repertoire.not_a_line"))
    Game.from_transcript(row["line"])
