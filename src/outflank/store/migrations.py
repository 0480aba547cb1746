"""The schema, as the steps that build it. A released step never changes: append a new one.

A step is SQL, or a function of the connection. It must work on SQLite 3.34, which has no
`DROP COLUMN`, `RETURNING` or `ON CONFLICT` without a target, and may have no JSON functions.
Steps also run on an imported file before its rows are checked. So a step passes over a damaged
row without raising, and keeps each `rowid`, which there is the row's line in the file.
"""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from functools import cache
from typing import Any

from outflank.store.named_tournaments import name_tournaments
from outflank.store.one_game_table import ONE_GAME_TABLE
from outflank.store.statements import connect
from outflank.store.structured_reviews import STRUCTURED_REVIEWS

Step = str | Callable[[sqlite3.Connection], None]

_GAMES = (
    """
    CREATE TABLE games (
        player TEXT NOT NULL,
        id TEXT NOT NULL,
        kind TEXT NOT NULL,
        size INTEGER NOT NULL,
        rules TEXT NOT NULL,
        start TEXT NOT NULL,
        level TEXT,
        color TEXT,
        seed INTEGER NOT NULL,
        tags TEXT NOT NULL,
        moves TEXT NOT NULL,
        given INTEGER NOT NULL,
        played INTEGER NOT NULL,
        helped INTEGER NOT NULL,
        resigned TEXT,
        result TEXT,
        black_discs INTEGER NOT NULL,
        white_discs INTEGER NOT NULL,
        revision INTEGER NOT NULL,
        updated REAL NOT NULL,
        PRIMARY KEY (player, id)
    )
    """,
    "CREATE INDEX games_by_time ON games (player, updated)",
    """
    CREATE TABLE open_games (
        player TEXT NOT NULL,
        place TEXT NOT NULL,
        game TEXT NOT NULL,
        PRIMARY KEY (player, place)
    )
    """,
    """
    CREATE TABLE settings (
        player TEXT NOT NULL,
        name TEXT NOT NULL,
        value TEXT NOT NULL,
        PRIMARY KEY (player, name)
    )
    """,
    "CREATE TABLE owner_browsers (browser TEXT NOT NULL PRIMARY KEY)",
)

_COACH = (
    """
    CREATE TABLE reviews (
        player TEXT NOT NULL,
        start TEXT NOT NULL,
        moves TEXT NOT NULL,
        losses TEXT,
        judgements TEXT NOT NULL,
        PRIMARY KEY (player, start, moves)
    )
    """,
    """
    CREATE TABLE puzzles (
        player TEXT NOT NULL,
        position TEXT NOT NULL,
        played TEXT,
        habit TEXT,
        streak INTEGER NOT NULL,
        due REAL,
        updated REAL NOT NULL,
        PRIMARY KEY (player, position)
    )
    """,
    """
    CREATE TABLE lessons (
        player TEXT NOT NULL,
        lesson TEXT NOT NULL,
        PRIMARY KEY (player, lesson)
    )
    """,
)

# Version 3 is made of the parts that follow.
_ENDINGS_AND_CLOCKS = (
    "ALTER TABLE games RENAME COLUMN resigned TO loser",
    "ALTER TABLE games ADD COLUMN ending TEXT",
    "ALTER TABLE games ADD COLUMN details TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE games ADD COLUMN times TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE games ADD COLUMN clock TEXT",
    "UPDATE games SET ending = 'resigned' WHERE loser NOTNULL",
    # An imported game's ending was kept only among its tags.
    *(
        f"""
        UPDATE games SET ending = '{ending}', result = '{winner}', loser = '{loser}'
        WHERE kind = 'imported' AND instr(tags, '"result": "{winner[0].upper()}+{letter}"')
        """
        for letter, ending in (("R", "resigned"), ("T", "timeout"), ("F", "forfeit"))
        for winner, loser in (("black", "white"), ("white", "black"))
    ),
    "ALTER TABLE owner_browsers ADD COLUMN guest TEXT",
)

_REVIEW_SUMMARIES = (
    "ALTER TABLE reviews ADD COLUMN engine INTEGER",
    "ALTER TABLE reviews ADD COLUMN summary TEXT",
)

_PUZZLE_RATINGS = (
    # Each habit is named for its first motif, so the stored values still hold.
    "ALTER TABLE puzzles RENAME COLUMN habit TO motif",
    """
    CREATE TABLE puzzle_ratings (
        player TEXT NOT NULL PRIMARY KEY,
        value REAL NOT NULL,
        deviation REAL NOT NULL,
        updated REAL NOT NULL
    )
    """,
)

_TOGETHER = (
    """
    CREATE TABLE shared_games (
        id TEXT NOT NULL PRIMARY KEY,
        room TEXT,
        black TEXT,
        white TEXT,
        black_discs INTEGER,
        updated REAL NOT NULL,
        revision INTEGER NOT NULL,
        game TEXT NOT NULL
    )
    """,
    "CREATE INDEX shared_games_by_room ON shared_games (room)",
    "CREATE INDEX shared_games_unfinished ON shared_games (black_discs) WHERE black_discs IS NULL",
    """
    CREATE TABLE rooms (id TEXT NOT NULL PRIMARY KEY, revision INTEGER NOT NULL, room TEXT NOT NULL)
    """,
    "CREATE TABLE guests (browser TEXT NOT NULL PRIMARY KEY, arrived REAL NOT NULL)",
    "INSERT INTO guests SELECT player, min(updated) FROM games WHERE player != 'owner' GROUP BY 1",
)

_REPERTOIRES = (
    """
    CREATE TABLE repertoires (
        player TEXT NOT NULL,
        color TEXT NOT NULL,
        line TEXT NOT NULL,
        comment TEXT NOT NULL,
        place INTEGER NOT NULL,
        updated REAL NOT NULL,
        PRIMARY KEY (player, color, line)
    )
    """,
    """
    CREATE TABLE drills (
        player TEXT NOT NULL,
        position TEXT NOT NULL,
        streak INTEGER NOT NULL,
        due REAL NOT NULL,
        updated REAL NOT NULL,
        PRIMARY KEY (player, position)
    )
    """,
)

_VERSION_3 = (
    *_ENDINGS_AND_CLOCKS,
    *_PUZZLE_RATINGS,
    *_REPERTOIRES,
    *_REVIEW_SUMMARIES,
    *_TOGETHER,
)

# Version 4 is made of the parts that follow.

_CARDS = (
    "ALTER TABLE puzzles RENAME TO cards",
    "ALTER TABLE cards ADD COLUMN deck TEXT NOT NULL DEFAULT 'puzzles'",
    # An imported row has no player yet, and its id is its line's number.
    """
    INSERT OR IGNORE INTO cards (rowid, player, position, streak, due, updated, deck)
    SELECT CASE player WHEN '' THEN rowid END, player, position, streak, due, updated, 'drills'
    FROM drills
    """,
    "DROP TABLE drills",
)

_MERGING = (
    """
    CREATE TABLE deletions (
        player TEXT NOT NULL,
        source TEXT NOT NULL,
        path TEXT NOT NULL,
        updated REAL NOT NULL,
        PRIMARY KEY (player, source, path)
    )
    """,
    "ALTER TABLE games ADD COLUMN original TEXT",
    # A comment gets a row of its own, beside its move's.
    "ALTER TABLE repertoires RENAME TO former_repertoires",
    """
    CREATE TABLE repertoires (
        player TEXT NOT NULL,
        color TEXT NOT NULL,
        line TEXT NOT NULL,
        comment TEXT NOT NULL,
        place INTEGER NOT NULL,
        updated REAL NOT NULL,
        PRIMARY KEY (player, color, line, comment)
    )
    """,
    """
    INSERT INTO repertoires (rowid, player, color, line, comment, place, updated)
    SELECT rowid, * FROM former_repertoires
    """,
    """
    INSERT OR IGNORE INTO repertoires
    SELECT player, color, line, '', place, updated FROM former_repertoires
    """,
    "DROP TABLE former_repertoires",
)

_DAYS = (
    """
    CREATE TABLE days (
        player TEXT NOT NULL,
        day TEXT NOT NULL,
        item TEXT NOT NULL,
        solved INTEGER NOT NULL,
        PRIMARY KEY (player, day, item)
    )
    """,
    "CREATE INDEX mistakes_by_due ON cards (player, deck, due) WHERE played NOTNULL",
    "CREATE INDEX others_by_due ON cards (player, deck, due) WHERE played IS NULL",
)

_STUDY = (
    "id TEXT NOT NULL, title TEXT NOT NULL, start TEXT NOT NULL, moves TEXT NOT NULL, "
    "tags TEXT NOT NULL, details TEXT NOT NULL"
)
_STUDIES = (
    f"""
    CREATE TABLE studies (
        player TEXT NOT NULL, {_STUDY}, updated REAL NOT NULL, edits TEXT NOT NULL,
        PRIMARY KEY (player, id)
    )
    """,
    f"""
    CREATE TABLE study_versions (
        number INTEGER PRIMARY KEY,
        player TEXT NOT NULL,
        direction TEXT NOT NULL,
        typing TEXT,
        {_STUDY}
    )
    """,
    "CREATE INDEX study_versions_by_study ON study_versions (player, id)",
    """
    CREATE TABLE findings (
        player TEXT NOT NULL,
        position TEXT NOT NULL,
        proven INTEGER NOT NULL,
        engine INTEGER NOT NULL,
        updated REAL NOT NULL,
        findings TEXT NOT NULL,
        PRIMARY KEY (player, position)
    )
    """,
    "CREATE INDEX findings_by_worth ON findings (player, proven, updated)",
)

# The record's totals read this alone, and not the games' wide rows.
_RESULTS = """
    CREATE INDEX games_by_result ON games (
        player, size, rules, rated, updated, id,
        level, color, result, helped, ending, black_discs, white_discs
    )
"""

_VERSION_4: tuple[Step, ...] = (
    *_CARDS,
    *_STUDIES,
    name_tournaments,
    *ONE_GAME_TABLE,
    *_MERGING,
    *_DAYS,
    *STRUCTURED_REVIEWS,
    _RESULTS,
)

# A deleted study's history, so that undo brings that back too.
_VERSION_5: tuple[Step, ...] = ("ALTER TABLE study_versions ADD COLUMN edits TEXT",)

# Entry n brings a database from version n to version n + 1.
MIGRATIONS: tuple[tuple[Step, ...], ...] = (_GAMES, _COACH, _VERSION_3, _VERSION_4, _VERSION_5)
VERSION = len(MIGRATIONS)


def version_of(connection: sqlite3.Connection) -> int:
    """Return the schema version of a database; 0 if it is new."""
    return int(_tuples(connection, "PRAGMA user_version")[0][0])


def has_its_schema(connection: sqlite3.Connection) -> bool:
    """Return whether a database has the tables and columns that its version should have."""
    version = version_of(connection)
    expected, found = _columns_after(MIGRATIONS[: max(version, 0)]), _columns(connection)
    # A table that its owner has added beside ours does no harm.
    return expected <= found if version > 0 else version == 0 and not found


@cache
def _columns_after(migrations: tuple[tuple[Step, ...], ...]) -> set[tuple[str, str]]:
    with closing(connect(":memory:")) as model:
        migrate(model, len(migrations))
        return _columns(model)


def _columns(connection: sqlite3.Connection) -> set[tuple[str, str]]:
    sql = """
        SELECT tables.name, columns.name
        FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
        WHERE tables.type = 'table'
    """
    return set(_tuples(connection, sql))


def _tuples(connection: sqlite3.Connection, sql: str) -> list[Any]:
    cursor = connection.cursor()
    cursor.row_factory = None
    return cursor.execute(sql).fetchall()


def migrate(connection: sqlite3.Connection, target: int | None = None) -> None:
    """Bring an older database up to date, or up to a version, wholly or not at all."""
    target = VERSION if target is None else min(target, VERSION)
    if version_of(connection) >= target:
        return
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        # Asked again under the lock: another process may have just done the work.
        for version in range(version_of(connection), target):
            for step in MIGRATIONS[version]:
                if callable(step):
                    step(connection)
                else:
                    connection.execute(step)
            connection.execute(f"PRAGMA user_version = {version + 1}")
