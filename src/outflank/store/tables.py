"""The tables that hold a player's own data, and so are exported, imported and reset."""

from collections.abc import Callable
from dataclasses import dataclass

from outflank.store.cards import check_card
from outflank.store.database import Database
from outflank.store.game_rows import Row, check_game
from outflank.store.games import WORTH_KEEPING
from outflank.store.progress import check_lesson, check_puzzle_rating
from outflank.store.repertoires import check_line
from outflank.store.reviews import check_review
from outflank.store.settings import check_setting


@dataclass(frozen=True)
class Table:
    """A table with a `player` column, which begins its primary key.

    Attributes:
        check: Raises `ValueError` for a row that the program could not have written.
            The row has the table's columns, less `player`, each with a value of its declared type.
        replace_when: SQL that says when an imported row (`excluded`) replaces one with its key.
        exported: SQL that picks the rows to export.
        reset: SQL that picks the rows that resetting the record deletes.
    """

    name: str
    check: Callable[[Row], object]
    replace_when: str = "0"
    exported: str = "1"
    reset: str = "0"


TABLES = (
    Table(
        "games",
        check_game,
        replace_when="result IS NULL AND (excluded.result NOTNULL OR excluded.updated > updated)",
        exported=WORTH_KEEPING,
        reset="1",
    ),
    Table("settings", check_setting),
    Table(
        "reviews",
        check_review,
        replace_when="losses IS NULL AND length(excluded.judgements) > length(judgements) OR "
        "excluded.losses NOTNULL AND ifnull(excluded.engine, 0) > ifnull(engine, 0)",
        reset="1",
    ),
    Table("cards", check_card, replace_when="excluded.updated > updated", reset="played NOTNULL"),
    Table("puzzle_ratings", check_puzzle_rating, replace_when="excluded.updated > updated"),
    Table("lessons", check_lesson),
    Table(
        "repertoires",
        check_line,
        replace_when="excluded.comment NOT IN ('', comment) AND "
        "(comment = '' OR excluded.updated > updated)",
    ),
)


def reset_record(database: Database, player: str) -> None:
    """Delete a player's games, their reviews, and the puzzles made from their mistakes."""
    database.write(
        *((f"DELETE FROM {t.name} WHERE player = ? AND {t.reset}", (player,)) for t in TABLES)
    )
