"""The events that a player has organised, each stored whole as JSON."""

import json
import re
from datetime import date
from itertools import permutations

import cattrs

from outflank.messages import Message
from outflank.opponents.levels import check_level
from outflank.play.tournaments.event import Event
from outflank.play.tournaments.joining import follow_unpairing, join
from outflank.rules.errors import OutflankError
from outflank.store.database import Repository, Statement
from outflank.store.deletions import deleting, digest
from outflank.store.game_rows import LATEST_TIME, Row

_ID_LENGTH = 16  # A copy that diverged on another device gets 16 more digits.


class Events(Repository):
    """One player's events."""

    def read(self, event_id: str | None = None) -> list[Event]:
        """Return the event with an id, or all, latest first. A damaged one gives a warning."""
        sql = "SELECT * FROM events WHERE player = ? AND id = coalesce(?, id)"
        events = []
        for row in self._database.query(sql, (self._player, event_id)):
            try:
                events.append(check_event(row))
            except ValueError:
                self._database.note_damaged_row(self._player, ("events", row["id"]))
        return sorted(events, key=lambda event: (event.day, event.updated), reverse=True)

    def saving(self, event: Event, seen: float | None = None) -> Statement:
        """Return the statement that stores a new event, or a change to one updated at `seen`."""
        # After any other change the time becomes NULL, which the column refuses.
        sql = """
            INSERT INTO events VALUES (:player, :id, :event, :updated) ON CONFLICT (player, id)
            DO UPDATE SET event = :event, updated = CASE updated WHEN :seen THEN :updated END
        """
        return sql, _row_of(event) | {"player": self._player, "seen": seen}

    def delete(self, event: Event, now: float) -> None:
        """Delete an event, so that no earlier export brings it back."""
        self._database.write(
            ("DELETE FROM events WHERE player = ? AND id = ?", (self._player, event.id)),
            deleting(self._player, "events", path_of(_row_of(event)), max(now, event.updated)),
        )


def check_event(row: Row) -> Event:
    """Return a row's event, or raise `ValueError`."""
    try:
        whole = json.loads(row["event"]) | {"id": row["id"], "updated": row["updated"]}
        event = cattrs.structure(whole, Event)
    except (TypeError, cattrs.BaseValidationError):
        raise OutflankError(Message("data.not_a_row")) from None
    date.fromisoformat(event.day)
    _row_of(event)["event"].encode()  # Raises for half a surrogate pair.
    if level := event.tournament.stand_in:
        check_level(level, event.start)
    if not (re.fullmatch("[0-9a-f]{16,32}", event.id) and 0 <= event.updated < LATEST_TIME):
        raise OutflankError(Message("data.not_a_row"))
    return event


def identity(row: Row) -> str:
    """Return what all copies of an event share."""
    return str(row["id"][:_ID_LENGTH])


def path_of(row: Row) -> str:
    """Return the path that a deletion notes."""
    return f"{row['id']}."


def merge_events(copies: list[Row]) -> list[Row]:
    """Join the copies' results. Those that were paired and played differently both stay."""

    def progress(event: Event) -> tuple[int, float, str]:
        return len(event.tournament.meetings), event.updated, repr(event)

    if len(copies) == 1:
        return copies
    events = list(map(check_event, copies))
    for event, other in permutations(events, 2):
        if event.id == other.id:
            follow_unpairing(event, other)
    kept: dict[str, Event] = {}
    for event in sorted(events, key=progress, reverse=True):
        further = sorted(kept.values(), key=lambda each: each.id != event.id)
        joined = next(filter(None, (join(each, event) for each in further)), event)
        if joined is event and event.id in kept:
            event.id = event.id[:_ID_LENGTH] + digest(_row_of(event))
        kept[joined.id] = joined
    return list(map(_row_of, kept.values()))


def _row_of(event: Event) -> Row:
    data = cattrs.unstructure(event)
    id, updated = data.pop("id"), data.pop("updated")
    text = json.dumps(data, ensure_ascii=False, allow_nan=False, sort_keys=True)
    return {"id": id, "event": text, "updated": updated}
