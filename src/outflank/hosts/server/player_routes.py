"""A player's settings, record and data."""

import json
import sqlite3
from dataclasses import asdict
from datetime import date
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response

from outflank.engine.levels import levels_for
from outflank.hosts.server.context import Visitor
from outflank.hosts.server.positions import Json
from outflank.hosts.server.transfers import TAKES_FILE, Upload, attachment
from outflank.play.record import read_record
from outflank.rules.bitboard import SIZES
from outflank.rules.errors import OutflankError, quote
from outflank.rules.position import RULES, Position
from outflank.store.players import OWNER
from outflank.store.settings import is_setting, read_settings, write_settings
from outflank.store.tables import reset_record
from outflank.store.transfer import export_data, import_data

router = APIRouter()

_GAMES_A_PAGE = 20
_LEVELS = {rules: {size: levels_for(size, rules) for size in SIZES} for rules in RULES}
_GUEST_WARNING = "The computer that runs this game has trouble saving. Tell its owner."


@router.get("/status")
def status(visit: Visitor) -> Json:
    """Return the state of the engine and of the stored data, and the levels on offer."""
    visit.database.retry_saving()
    warnings = visit.database.warnings
    if warnings and visit.player != OWNER:
        warnings = [_GUEST_WARNING]  # The owner's warnings name the owner's folders.
    return {"engine": visit.engines.state, "warnings": warnings, "levels": _LEVELS}


@router.get("/settings")
def settings(visit: Visitor) -> dict[str, str]:
    """Return every setting."""
    return read_settings(visit.database, visit.player)


@router.post("/settings")
def change_settings(visit: Visitor, changes: dict[str, str]) -> dict[str, str]:
    """Change some settings, and return them all."""
    for name, value in changes.items():
        if not is_setting(name, value):
            raise OutflankError(f"No setting {quote(name)} can be {quote(value)}.")
    write_settings(visit.database, visit.player, changes)
    return read_settings(visit.database, visit.player)


@router.get("/record")
def record(visit: Visitor, size: int = 8, rules: Literal["othello", "reversi"] = "othello") -> Json:
    """Return the results against each level, for one size of board and one set of rules."""
    Position.start(size, rules)  # Raises for a size that does not exist.
    found = read_record(visit.session.games, size, rules)
    return asdict(found) | {"next_level": found.next_level}


@router.delete("/record")
def reset(visit: Visitor) -> Json:
    """Forget every past game."""
    reset_record(visit.database, visit.player)
    return {}


@router.get("/games")
def past_games(visit: Visitor, offset: Annotated[int, Query(ge=0, le=10**9)] = 0) -> Json:
    """Return a page of past games, latest first."""
    rows = visit.session.games.past(_GAMES_A_PAGE + 1, offset)
    games = [_summary(row) for row in rows[:_GAMES_A_PAGE]]
    return {"games": games, "more": len(rows) > _GAMES_A_PAGE}


@router.get("/data")
def export(visit: Visitor) -> Response:
    """Return all of the player's data as a file."""
    return attachment(export_data(visit.database, visit.player), f"outflank-{date.today()}.jsonl")


@router.post("/data", openapi_extra=TAKES_FILE)
def import_(visit: Visitor, data: Upload) -> Json:
    """Add an exported file to the player's data."""
    return {"changed": import_data(visit.database, visit.player, data)}


def _summary(row: sqlite3.Row) -> Json:
    shown = ("id", "kind", "size", "rules", "start", "level", "color", "result", "resigned")
    return {name: row[name] for name in shown} | {
        "time": row["updated"],
        "helped": bool(row["helped"]),
        "tags": json.loads(row["tags"]),
        "counts": {"black": row["black_discs"], "white": row["white_discs"]},
        "transcript": row["moves"][: 2 * row["played"]],
    }
