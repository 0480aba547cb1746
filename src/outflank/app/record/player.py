"""A player's settings and data, and the state of the host."""

import sys
from datetime import date
from typing import TypedDict

from outflank.app.routes import Done, Download, route
from outflank.app.visit import EngineState, Visit
from outflank.messages import Message
from outflank.opponents.levels import levels_for
from outflank.rules.bitboard import SIZES
from outflank.rules.position import RULES
from outflank.store.games import Games
from outflank.store.players import former_guest, settle_guest
from outflank.store.settings import read_settings, write_settings
from outflank.store.transfer import export_data, import_data


class StatusView(TypedDict):
    """The state of the engine and of the stored data, and the levels for each rules and size.

    `bots` are the levels of the user's own bots, which play any board.
    `guest` is true if this browser has a record of its own on a shared server. `guest_games`
    counts the games that it played as a guest, before it followed the owner's link.
    """

    engine: EngineState
    warnings: list[Message]
    levels: dict[str, dict[int, tuple[str, ...]]]
    bots: list[str]
    guest: bool
    guest_games: int


class Imported(TypedDict):
    """What an import did."""

    sentences: list[Message]


@route("GET", "/status")
def status(visit: Visit) -> StatusView:
    """Return what the frame of the page shows."""
    database = visit.database
    database.retry_saving()
    warnings = database.warnings
    if warnings and not visit.is_owner:
        warnings = [Message("data.trouble_for_guests")]  # A guest should not see file paths.
    if count := database.damaged_rows(visit.player):
        warnings.append(Message("data.damaged_rows", count=count))
    former = visit.browser and former_guest(database, visit.browser)
    return {
        "engine": visit.app.engines.state,
        "warnings": warnings,
        "levels": {rules: {size: levels_for(size, rules) for size in SIZES} for rules in RULES},
        "bots": list(visit.app.bots),
        "guest": not visit.is_owner,
        "guest_games": Games(database, former).count() if former else 0,
    }


@route("POST", "/guest-games")
def settle_guest_games(visit: Visit, carry: bool) -> Done:
    """Carry this browser's record as a guest into the owner's, or decline to."""
    if visit.browser:
        settle_guest(visit.database, visit.browser, carry)
    return {}


@route("GET", "/settings")
def settings(visit: Visit) -> dict[str, str]:
    """Return every setting."""
    return read_settings(visit.database, visit.player)


@route("POST", "/settings")
def change_settings(visit: Visit, **changes: str) -> dict[str, str]:
    """Change some settings, and return them all."""
    write_settings(visit.database, visit.player, changes)
    return settings(visit)


@route("GET", "/data")
def export(visit: Visit) -> Download:
    """Return all of the player's data as a file."""
    name = f"outflank-{date.fromtimestamp(visit.now())}.jsonl"
    return Download(name, export_data(visit.database, visit.player, visit.pause))


@route("POST", "/data", sys.maxsize)  # Whatever was exported must import again.
def import_(visit: Visit, file: bytes) -> Imported:
    """Merge an exported file into the player's data."""
    merged = import_data(visit.database, visit.player, file, visit.pause)
    return {"sentences": merged.sentences()}
