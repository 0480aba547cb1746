"""Who the data belongs to: the device's owner, or a guest's browser when the game is shared."""

import hashlib

from outflank.store.database import Database
from outflank.store.game_rows import REFEREE
from outflank.store.tables import TABLES
from outflank.store.transfer import export_data, import_data

OWNER = "owner"


def browser_of(token: str) -> str:
    """Return the id of the browser that holds this secret. A guest's record has the same id."""
    # Only a hash is stored, so a copy of the database opens nobody's record.
    return hashlib.sha256(token.encode()).hexdigest()[:32]


def known_player(database: Database, browser: str) -> str | None:
    """Return whose record a browser opens, if it has been here before."""
    sql = """
        SELECT :owner AS player FROM owner_browsers WHERE browser = :browser
        UNION ALL SELECT browser FROM guests WHERE browser = :browser
    """
    rows = database.query(sql, {"owner": OWNER, "browser": browser})
    return rows[0]["player"] if rows else None


def trust_as_owner(database: Database, browser: str, before: str) -> None:
    """Let a browser play as the owner under a new id. It keeps its seats and any guest's record."""
    guest = former_guest(database, before) or before
    seats = ("black_browser", "white_browser", "live")
    renamed = ", ".join(f"{column} = replace({column}, :old, :new)" for column in seats)
    seated = f"player = '{REFEREE}' AND :old IN (black_browser, white_browser)"
    ids = {"old": before, "new": browser}
    database.write(
        ("INSERT OR IGNORE INTO owner_browsers VALUES (?, ?)", (browser, guest)),
        (f"UPDATE games SET {renamed} WHERE {seated}", ids),
        ("UPDATE rooms SET room = replace(room, :old, :new)", ids),
    )


def former_guest(database: Database, browser: str) -> str | None:
    """Return the record that one of the owner's browsers had as a guest."""
    rows = database.query("SELECT guest FROM owner_browsers WHERE browser = ?", (browser,))
    return rows[0]["guest"] if rows else None


def settle_guest(database: Database, browser: str, carry: bool) -> None:
    """Move a browser's record as a guest into the owner's, or just stop offering to."""
    guest = former_guest(database, browser)
    statements = [("UPDATE owner_browsers SET guest = NULL WHERE guest = ?", (guest,))]
    if guest and carry:
        import_data(database, OWNER, export_data(database, guest))
        statements += [(f"DELETE FROM {t.name} WHERE player = ?", (guest,)) for t in TABLES]
    database.write(*statements)
