"""The browsers that have a record on a shared server."""

from outflank.store.database import Database
from outflank.store.game_rows import REFEREE
from outflank.store.tables import TABLES

MOST_GUESTS = 2000
IDLE_DAYS = 1

# A guest has played if anything of theirs but a setting would be exported, or they hold a seat.
_IDLE = " AND ".join(
    [
        *(
            f"NOT EXISTS (SELECT 1 FROM {t.name} WHERE player = guests.browser AND {t.exported})"
            for t in TABLES
            if t.name != "settings"
        ),
        f"NOT EXISTS (SELECT 1 FROM games WHERE player = '{REFEREE}' "
        "AND guests.browser IN (black_browser, white_browser))",
        "NOT EXISTS (SELECT 1 FROM rooms WHERE instr(room, guests.browser))",
    ]
)


def admit(database: Database, browser: str, now: float) -> bool:
    """Note a new guest, and return whether there is room. Those who never played make way."""
    _tidy(database, now - IDLE_DAYS * 24 * 3600)
    sql = "INSERT OR REPLACE INTO guests SELECT ?, ? WHERE (SELECT count(*) FROM guests) < ?"
    return any(database.write((sql, (browser, now, MOST_GUESTS))))


def _tidy(database: Database, before: float) -> None:
    idle = database.query(f"SELECT browser FROM guests WHERE arrived < ? AND {_IDLE}", (before,))
    owned = (*(table.name for table in TABLES), "open_games", "study_versions", "findings")
    deletions = [f"DELETE FROM {name} WHERE player = :browser" for name in owned]
    deletions.append("DELETE FROM guests WHERE browser = :browser")
    if idle:
        database.write(*((sql, guest) for guest in idle for sql in deletions))
