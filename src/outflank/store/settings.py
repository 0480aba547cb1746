"""What a player has chosen, remembered between visits."""

from collections.abc import Mapping

from outflank.messages import Message, languages
from outflank.rules.errors import OutflankError, quote
from outflank.store.database import Database

# Each setting's choices, with the default first.
CHOICES: dict[str, tuple[str, ...]] = {
    "coach": ("off", "on"),
    "language": ("auto", *languages()),
    "show_moves": ("on", "off"),
    "show_outcome": ("off", "on"),
    "sound": ("on", "off"),
    "theme": ("auto", "light", "dark"),
}


def check_setting(row: Mapping[str, str]) -> None:
    """Raise unless the setting of a row's `name` can take its `value`."""
    name, value = row["name"], row["value"]
    if value not in CHOICES.get(name, ()):
        raise OutflankError(Message("data.no_such_setting", name=quote(name), value=quote(value)))


def read_settings(database: Database, player: str) -> dict[str, str]:
    """Return every setting."""
    rows = database.query("SELECT name, value FROM settings WHERE player = ?", (player,))
    stored = {row["name"]: row["value"] for row in rows}
    return {
        name: stored[name] if stored.get(name) in choices else choices[0]
        for name, choices in CHOICES.items()
    }


def write_settings(database: Database, player: str, changes: Mapping[str, str]) -> None:
    """Change some settings, all or none."""
    for name, value in changes.items():
        check_setting({"name": name, "value": value})
    sql = "INSERT OR REPLACE INTO settings VALUES (?, ?, ?)"
    database.write(*((sql, (player, name, value)) for name, value in changes.items()))
