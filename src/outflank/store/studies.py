"""A player's studies, and the earlier versions of them that undo goes back to."""

import json
from typing import Literal, NamedTuple

import cattrs

from outflank.formats.details import clean
from outflank.messages import Message
from outflank.play import exchange
from outflank.rules.errors import OutflankError
from outflank.rules.game import Game
from outflank.store.database import Repository, Statement
from outflank.store.deletions import deleting, digest, next_time, undeleting
from outflank.store.game_rows import LATEST_TIME, Row

MOST_STUDIES = 2000
MOST_MOVES = 15_000
LARGEST_STUDY = 2_000_000  # characters
# A player's versions are kept up to this number, or as many of the latest as fill this room.
_MOST_VERSIONS, _ROOM_FOR_VERSIONS = 100, 4_000_000

DETAILS = (*exchange.NAMED, "recorded_result", "tags")

Direction = Literal["undo", "redo"]

_COLUMNS = "id, title, start, moves, tags, details"
_WITH_EDITS = f"{_COLUMNS}, edits"
_VALUES = ":id, :title, :start, :moves, :tags, :details"
_THIS_STUDY = "player = :player AND id = :id"


class Study(NamedTuple):
    """A game with its variations, under a title that may be empty."""

    id: str
    title: str
    game: Game


class Studies(Repository):
    """One player's studies."""

    def get(self, id: str) -> Study | None:
        """Return a study."""
        row = self._row(id)
        return study_of(row) if row else None

    def headings(self) -> list[Row]:
        """Return every study's row without its details, the latest first."""
        sql = """
            SELECT id, title, start, moves, tags, updated FROM studies WHERE player = ?
            ORDER BY updated DESC
        """
        return self._database.query(sql, (self._player,))

    def save(self, study: Study, now: float, typing: str | None = None) -> None:
        """Store a study. Changes in a row with the same `typing` are undone together."""
        row, before = row_of(study), self._row(study.id)
        moves = sum(1 for _ in study.game.root.walk()) - 1
        if moves > MOST_MOVES or len(row["details"]) > LARGEST_STUDY:
            raise OutflankError(Message("study.too_large", most=MOST_MOVES))
        if not before and len(self.headings()) >= MOST_STUDIES:
            raise OutflankError(Message("study.too_many", most=MOST_STUDIES))
        if row == before:
            return
        last = self._latest_version(study.id, "undo")
        is_same_field = typing and last and last["typing"] == typing
        goes_on = is_same_field and not self.can_step(study.id, "redo")
        forgetting = f"DELETE FROM study_versions WHERE {_THIS_STUDY} AND direction = 'redo'"
        self._database.write(
            (forgetting, self._own(row)),
            *(self._remembering(before, "undo", typing) if before and not goes_on else ()),
            self._writing(row, now),
        )

    def delete(self, id: str, now: float) -> None:
        """Delete a study. Undo brings it back, with its `edits`."""
        if before := self._row(id, _WITH_EDITS):
            self._database.write(
                *self._remembering(before, "undo"),
                (f"DELETE FROM studies WHERE {_THIS_STUDY}", self._own(before)),
                deleting(self._player, "studies", f"{id}.", self._next_time(now)),
            )

    def can_step(self, id: str, direction: Direction) -> bool:
        """Whether there is a change to undo, or to redo."""
        return self._latest_version(id, direction) is not None

    def step(self, id: str, direction: Direction, now: float) -> None:
        """Undo the last change, or redo the last that was undone."""
        if version := self._latest_version(id, direction):
            present = self._row(id)
            way_back: Direction = "redo" if direction == "undo" else "undo"
            self._database.write(
                ("DELETE FROM study_versions WHERE number = :number", version),
                *(self._remembering(present, way_back) if present else ()),
                self._writing(version, now),
                undeleting(self._player, "studies", f"{id}."),
            )

    def _row(self, id: str, columns: str = _COLUMNS) -> Row | None:
        sql = f"SELECT {columns} FROM studies WHERE {_THIS_STUDY}"
        return next(iter(self._database.query(sql, self._own({"id": id}))), None)

    def _latest_version(self, id: str, direction: Direction) -> Row | None:
        sql = f"""
            SELECT * FROM study_versions WHERE {_THIS_STUDY} AND direction = :direction
            ORDER BY number DESC LIMIT 1
        """
        rows = self._database.query(sql, self._own({"id": id, "direction": direction}))
        return next(iter(rows), None)

    def _writing(self, row: Row, now: float) -> Statement:
        sql = f"""
            INSERT OR REPLACE INTO studies (player, {_COLUMNS}, updated, edits)
            VALUES (:player, {_VALUES}, :now, :edits)
        """
        now, writer = self._next_time(now), digest(self._database.writer, self._player)
        edits = (edits_in(row) if row.get("edits") else {}) | {writer: now}
        if held := self._row(row["id"], _WITH_EDITS):
            before, after = parts_of(study_of(held)), parts_of(study_of(row))
            changed = {digest(part) for part, _ in before.items() ^ after.items()}
            older = {
                key: time
                for key, time in edits_in(held).items()
                if key.partition("/")[2] not in changed
            }
            edits = older | {writer: now} | {f"{writer}/{part}": now for part in changed}
        return sql, self._own(row) | {"now": now, "edits": json.dumps(edits, sort_keys=True)}

    def _next_time(self, now: float) -> float:
        return next_time(self._database, self._player, "studies", now)

    def _remembering(
        self, row: Row, direction: Direction, typing: str | None = None
    ) -> list[Statement]:
        adding = f"""
            INSERT INTO study_versions (player, direction, typing, {_WITH_EDITS})
            VALUES (:player, :direction, :typing, {_VALUES}, :edits)
        """
        trimming = """
            DELETE FROM study_versions WHERE number IN (
                SELECT number FROM (
                    SELECT number, count(*) OVER later AS place,
                        sum(length(details)) OVER later AS size
                    FROM study_versions WHERE player = :player
                    WINDOW later AS (ORDER BY number DESC)
                ) WHERE place > :most OR size > :room
            )
        """
        values = {"edits": None} | self._own(row) | {"direction": direction, "typing": typing}
        bounds = {"player": self._player, "most": _MOST_VERSIONS, "room": _ROOM_FOR_VERSIONS}
        return [(adding, values), (trimming, bounds)]

    def _own(self, row: Row) -> Row:
        return row | {"player": self._player}


def row_of(study: Study) -> Row:
    """Return a study as it is stored: its game in the same four parts as a game from a file."""
    game = study.game
    tags = exchange.tags_of(game) | {name: getattr(game, name) for name in exchange.NAMED}
    return {
        "id": study.id,
        "title": study.title,
        "start": str(game.start),
        "moves": game.transcript,
        "tags": json.dumps({name: text for name, text in tags.items() if text}, sort_keys=True),
        "details": exchange.details_of(game),
    }


def study_of(row: Row) -> Study:
    """Return the study in a row. Raise `ValueError` if it is damaged."""
    game = exchange.restored(row["start"], row["moves"], tags_in(row), row["details"])
    return Study(row["id"], row["title"], game)


def parts_of(study: Study) -> dict[str, object]:
    """Return all that can be edited: each detail by its name, and each move by its line."""
    game = study.game
    details = {name: repr(getattr(game, name)) for name in DETAILS}
    moves = {line: (node.comment, node.mark) for line, node in game.root.walk()}
    return {"title": study.title, "main line": game.transcript, **details, **moves}


def tags_in(row: Row) -> dict[str, str]:
    """Return the players, event, date and result in a row."""
    try:
        tags = cattrs.structure(json.loads(row["tags"]), dict[str, str])
    except (ValueError, TypeError, AttributeError, cattrs.BaseValidationError):
        raise OutflankError(Message("study.damaged")) from None
    return {name: clean(text) for name, text in tags.items()}


def edits_in(row: Row) -> dict[str, float]:
    """Return the times of a study's changes, as `study_merge.py` describes them."""
    try:
        return cattrs.structure(json.loads(row["edits"]), dict[str, float])
    except (ValueError, TypeError, AttributeError, cattrs.BaseValidationError):
        raise OutflankError(Message("study.damaged")) from None


def check_study(row: Row) -> None:
    """Refuse an imported row that is not a study."""
    sound = (
        0 < len(row["id"]) <= 32
        and row["title"] == clean(row["title"])
        and all(0 <= time < LATEST_TIME for time in (row["updated"], *edits_in(row).values()))
    )
    if not sound:
        raise OutflankError(Message("study.damaged"))
    study_of(row)
