"""A player's two repertoires.

Each move is a row, and each comment is another, so that a merge is the union of two devices' rows
less those deleted. A move that was given a different comment on each device shows both.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from outflank.book.repertoire import FIRST_MOVE, Repertoire
from outflank.formats.details import clean_comment
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError
from outflank.rules.game import Game
from outflank.store.database import Repository, Statement
from outflank.store.deletions import deleting, digest, next_time
from outflank.store.game_rows import LATEST_TIME, Row

MOST_NEW_MOVES = 10_000  # at one time. The total has no limit, since a merge could pass any.
LONGEST_COMMENT = 4000

_PUT = """
    INSERT INTO repertoires VALUES (:player, :color, :line, :comment, :place, :updated)
    ON CONFLICT (player, color, line, comment) DO UPDATE SET updated = :updated
"""
_ONE = "player = :player AND color = :color AND line = :line AND comment = :comment"


class Repertoires(Repository):
    """One player's repertoires."""

    def get(self, color: Color) -> Repertoire:
        """Return a repertoire. Do not change it."""
        comments = self._comments(self._rows(color))
        return _built(color, tuple((line, _joined(texts)) for line, texts in comments.items()))

    def add(self, color: Color, lines: Mapping[str, str | None], now: float) -> int:
        """Add lines, each after its own beginning, and return how many moves were new.

        Each line has a comment, or None to keep the one that it has.
        """
        rows = self._rows(color)
        comments = self._comments(rows)
        new = len(lines.keys() - comments.keys() - {""})
        if new > MOST_NEW_MOVES:
            raise OutflankError(Message("repertoire.too_many", most=MOST_NEW_MOVES))
        now = next_time(self._database, self._player, "repertoires", now)
        first_place = max((row["place"] + 1 for row in rows), default=0)
        statements: list[Statement] = []
        for place, (line, comment) in enumerate(lines.items(), first_place):
            move: Row = {"player": self._player, "color": color, "line": line, "comment": ""}
            move |= {"place": place, "updated": now}
            statements.append((_PUT, move))
            if comment is not None:
                statements += self._commenting(move, comments.get(line, []), comment)
        self._database.write(*statements)
        return new

    def remove(self, color: Color, line: str, now: float) -> None:
        """Remove a line's last move and all that follows it here, but no other device's lines."""
        now = next_time(self._database, self._player, "repertoires", now)
        own = {"player": self._player, "color": color}
        rows = (row | own for row in self._rows(color) if row["line"].startswith(line))
        self._database.write(*(each for row in rows for each in self._deleting(row, now)))

    def _deleting(self, row: Row, now: float) -> Iterator[Statement]:
        yield f"DELETE FROM repertoires WHERE {_ONE}", row
        yield deleting(self._player, "repertoires", path_of(row), now)

    def _commenting(self, move: Row, held: list[str], comment: str) -> Iterator[Statement]:
        if comment == _joined(held):
            return
        if len(comment) > max(LONGEST_COMMENT, len(_joined(held))):
            raise OutflankError(Message("repertoire.long_comment", most=LONGEST_COMMENT))
        for old in (move | {"comment": text} for text in held if text != comment):
            yield from self._deleting(old, move["updated"])
        yield _PUT, move | {"comment": comment}

    @staticmethod
    def _comments(rows: list[Row]) -> dict[str, list[str]]:
        """Return each line, in the order of the variations, with its comments."""
        comments: dict[str, list[str]] = {row["line"]: [] for row in rows if not row["comment"]}
        for row in rows:
            if row["comment"]:
                comments.setdefault(row["line"], []).append(row["comment"])
        return comments

    def _rows(self, color: Color) -> list[Row]:
        sql = """
            SELECT line, comment, place FROM repertoires WHERE player = ? AND color = ?
            ORDER BY place, line, comment
        """
        return self._database.query(sql, (self._player, color))


_built = lru_cache(16)(Repertoire)  # A drill asks for the same one at every move.


def _joined(comments: list[str]) -> str:
    return "\n".join(a for a in comments if not any(a in b and a != b for b in comments))


def path_of(row: Row) -> str:
    """Return the path of a move or a comment, for deletions."""
    return digest(row["color"], row["line"], row["comment"])


def merge_lines(copies: list[Row]) -> list[Row]:
    """Keep a move's first place among the variations, and the last time that it was added."""
    place, updated = min(row["place"] for row in copies), max(row["updated"] for row in copies)
    return [copies[0] | {"place": place, "updated": updated}]


def check_line(row: Row) -> None:
    """Refuse an imported row that is not a move of a repertoire."""
    sound = (
        row["color"] in tuple(Color)
        and re.fullmatch(f"({FIRST_MOVE}([a-h][1-8]){{0,59}})?", row["line"])
        and row["comment"] == clean_comment(row["comment"])
        and 0 <= row["updated"] < LATEST_TIME
    )
    if not sound:
        raise OutflankError(Message("repertoire.not_a_line"))
    Game.from_transcript(row["line"])
