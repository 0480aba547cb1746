"""The tables that hold a player's own data, and so are exported, merged and reset."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from operator import itemgetter

from outflank.play.puzzle_rating import SETTLED
from outflank.store import cards, events, game_merge, repertoires
from outflank.store.database import Database
from outflank.store.days import check_day
from outflank.store.deletions import check_deletion
from outflank.store.game_rows import Row, check_game
from outflank.store.games import WORTH_KEEPING
from outflank.store.progress import check_lesson, check_puzzle_rating
from outflank.store.reviews import check_review, worth
from outflank.store.settings import check_setting
from outflank.store.studies import check_study
from outflank.store.study_merge import merge_studies

Merge = Callable[[list[Row]], list[Row]]


def best_by(rank: Callable[[Row], tuple[object, ...]]) -> Merge:
    """Keep the copy that ranks highest. A tie is broken in the same way on every device."""
    return lambda copies: [max(copies, key=lambda row: (rank(row), repr(row)))]


_LATEST = best_by(lambda row: (row["updated"],))
# One puzzle on a new device must not replace a rating that many have settled.
_SUREST = best_by(lambda row: (-max(row["deviation"], SETTLED), row["updated"]))


@dataclass(frozen=True)
class Table:
    """A table with a `player` column, which begins its primary key.

    The functions take rows with the other columns, each with a value of its declared type.

    Attributes:
        check: Raises `ValueError` for a row that the program could not have written.
        merge: Returns the rows that stand, from the copies of one thing: this device's first.
        identity: What the copies of one thing share, if that is not their primary key.
        path: A row's path, if its deletion is remembered.
        exported: SQL that picks the rows to export.
        reset: SQL that picks the rows that resetting the record deletes.
    """

    name: str
    check: Callable[[Row], object]
    merge: Merge = itemgetter(slice(1))
    identity: Callable[[Row], Hashable] | None = None
    path: Callable[[Row], str] | None = None
    exported: str = "1"
    reset: str = "0"


def review_path(start: str, moves: str) -> str:
    """Return the path of a review. It is deleted with its game."""
    return f"{start}/{moves}."


# In the order of merging: deletions cover what follows them, and games take their reviews along.
TABLES = (
    # A reset forgets the deleted games too, so that any earlier export can restore the record.
    Table("deletions", check_deletion, _LATEST, reset="source IN ('games', 'cards')"),
    Table(
        "games",
        check_game,
        game_merge.merge_games,
        game_merge.identity,
        game_merge.path_of,
        exported=WORTH_KEEPING,
        reset="1",
    ),
    Table(
        "reviews",
        check_review,
        best_by(worth),
        path=lambda row: review_path(row["start"], row["moves"]),
        reset="1",
    ),
    Table("settings", check_setting),
    Table("cards", cards.check_card, _LATEST, path=cards.path_of, reset="played NOTNULL"),
    Table("puzzle_ratings", check_puzzle_rating, _SUREST),
    Table("events", events.check_event, events.merge_events, events.identity, events.path_of),
    Table("lessons", check_lesson),
    Table("days", check_day, best_by(lambda row: (row["solved"],))),
    Table("studies", check_study, merge_studies, path=lambda row: f"{row['id']}."),
    Table("repertoires", repertoires.check_line, repertoires.merge_lines, path=repertoires.path_of),
)


def reset_record(database: Database, player: str) -> None:
    """Delete a player's games, their reviews, and the puzzles made from their mistakes."""
    database.write(
        *((f"DELETE FROM {t.name} WHERE player = ? AND {t.reset}", (player,)) for t in TABLES)
    )
