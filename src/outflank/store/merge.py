"""Merging another device's rows into a player's own, by the policies of `tables.py`.

Each policy depends only on the copies that it is given. So two homes that import each other's
exports end equal, in either order, and an import that was cut short is finished by repeating it.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping
from typing import NamedTuple

from outflank.messages import Message
from outflank.store.database import Database, Statement
from outflank.store.deletions import Deletions
from outflank.store.game_merge import extends
from outflank.store.game_rows import LATEST_TIME, Row
from outflank.store.statements import Undoable
from outflank.store.table_rows import COLUMNS, Pause, has_right_types, is_sound, read_rows
from outflank.store.tables import TABLES, Table, review_path

_MOST_TRIES = 3


class Merged(NamedTuple):
    """How many games were added, updated, kept in two lines or deleted; and other changes."""

    added: int = 0
    updated: int = 0
    parted: int = 0
    deleted: int = 0
    other: int = 0

    def sentences(self) -> list[Message]:
        """Say what was done."""
        counts = self._asdict().items()
        said = [Message(f"data.merged.{name}", count=count) for name, count in counts if count]
        return said or [Message("data.merged.nothing")]


class _Change(NamedTuple):
    """This device's copies of one thing, and those that are to stand. `damaged` are row ids."""

    table: str
    before: list[Row]
    after: list[Row]
    damaged: list[int]

    def reversed(self) -> "_Change":
        return self._replace(before=self.after, after=self.before)


def merge(database: Database, player: str, file: Mapping[str, list[Row]], pause: Pause) -> Merged:
    """Merge sound rows, given by their table's name."""
    outcomes = Counter[str]()
    for _ in range(_MOST_TRIES):
        changes = list(_Plan(database, player, pause).changes(file))
        groups, planned = [], Counter[str]()
        for change in changes:
            pause()
            # A damaged row is not put back, so its replacement stays.
            undo = [] if change.damaged else _statements(change.reversed(), player)
            groups.append(Undoable(_statements(change, player), undo))
            planned.update(_outcomes(change))
        outcomes |= planned
        is_whole = database.write_many(groups, pause) == sum(len(each.do) for each in groups)
        if following := [each for change in changes for each in _following(change, player)]:
            database.write(*following)
        if is_whole:  # Otherwise a row has changed since it was read, and was left as it is.
            break
    return Merged(**outcomes)


class _Plan:
    def __init__(self, database: Database, player: str, pause: Pause) -> None:
        self._database, self._player, self._pause = database, player, pause
        self._deletions = Deletions([])

    def changes(self, file: Mapping[str, list[Row]]) -> Iterator[_Change]:
        for table in TABLES:
            own, damaged = self._own_rows(table)
            everything = [*own.values(), *file[table.name]]
            if table.name == "deletions":
                self._deletions = Deletions(everything)
            elif table.name == "games":
                self._delete_reviews(table, everything)
            yield from self._table_changes(table, own, damaged, file[table.name])

    def _own_rows(self, table: Table) -> tuple[dict[int, Row], dict[int, Row]]:
        """Return the rows by id: those whose values have the right types, and the others."""
        columns = self._database.query(COLUMNS, (table.name,))
        own, damaged = dict[int, Row](), dict[int, Row]()
        for id, row in read_rows(self._database, self._player, table.name, self._pause):
            (own if has_right_types(row, columns) else damaged)[id] = row
        return own, damaged

    def _table_changes(
        self, table: Table, own: dict[int, Row], damaged: dict[int, Row], imported: list[Row]
    ) -> Iterator[_Change]:
        columns = self._database.query(COLUMNS, (table.name,))
        key_names = [column["name"] for column in columns if column["pk"]]

        def key(row: Row) -> Hashable:
            return tuple(row[name] for name in key_names)

        identity = table.identity or key
        # Checking a row can mean replaying it, so only those that the file contradicts are checked.
        by_key = {key(row): row for row in imported}
        for id, row in list(own.items()):
            self._pause()
            if by_key.get(key(row), row) != row and not is_sound(row, table):
                damaged[id] = own.pop(id)
        replaceable = {key(row): id for id, row in damaged.items()}

        copies = defaultdict[Hashable, tuple[list[Row], list[Row]]](lambda: ([], []))
        for side, rows in enumerate((own.values(), imported)):
            for row in rows:
                self._pause()
                copies[identity(row)][side].append(row)
        for before, theirs in copies.values():
            self._pause()
            kept = [row for row in before + theirs if not self._is_deleted(table, row)]
            after = table.merge(kept) if kept and theirs else kept
            if any(row not in after for row in before) or len(after) != len(before):
                replaced = [replaceable[key(row)] for row in after if key(row) in replaceable]
                yield _Change(table.name, before, after, replaced)

    def _is_deleted(self, table: Table, row: Row) -> bool:
        path = table.path and table.path(row)
        return bool(path and self._deletions.cover(table.name, path, row.get("updated", 0)))

    def _delete_reviews(self, games: Table, rows: list[Row]) -> None:
        """Cover the review of each deleted game, unless another game has the same moves."""
        deleted, kept = set[str](), set[str]()
        for row in rows:
            self._pause()
            path = review_path(row["start"], row["moves"][: 2 * row["played"]])
            (deleted if self._is_deleted(games, row) else kept).add(path)
        for path in deleted - kept:
            self._deletions.add("reviews", path, LATEST_TIME)


def _statements(change: _Change, player: str) -> list[Statement]:
    """Each changes one row, unless that row has changed since it was read."""
    table = change.table
    statements: list[Statement] = [
        (f"DELETE FROM {table} WHERE rowid = ?", (id,)) for id in change.damaged
    ]
    for row in change.before:
        if row not in change.after:
            same = " AND ".join(f"{name} IS ?" for name in row)
            sql = f"DELETE FROM {table} WHERE player = ? AND {same}"
            statements.append((sql, (player, *row.values())))
    for row in change.after:
        if row not in change.before:
            values = f"(player, {', '.join(row)}) VALUES (?{', ?' * len(row)})"
            statements.append((f"INSERT OR IGNORE INTO {table} {values}", (player, *row.values())))
    return statements


def _following(change: _Change, player: str) -> Iterator[Statement]:
    """Bring this device's own tables into line with a change."""
    # Undo would go back to a version without the other device's work.
    for study in change.after if change.table == "studies" else ():
        yield "DELETE FROM study_versions WHERE player = ? AND id = ?", (player, study["id"])
    # The line that is on the board stays there, though it has a new id.
    for old in change.before if change.table == "games" else ():
        ids = [new["id"] for new in change.after if extends(new, old)]
        if ids and old["id"] not in ids:
            sql = "UPDATE open_games SET game = ? WHERE player = ? AND game = ?"
            yield sql, (ids[0], player, old["id"])


def _outcomes(change: _Change) -> list[str]:
    gained = len(change.after) - len(change.before)
    if change.table != "games":
        return [] if change.table == "deletions" else ["other"]
    if gained > 0:
        return ["parted" if change.before else "added"] * gained
    return ["deleted"] * -gained or ["updated"]
