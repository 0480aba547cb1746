"""Where this computer keeps the player's data."""

import os
from pathlib import Path

import platformdirs


def database_path() -> Path:
    """Return the database's path. `OUTFLANK_HOME` overrides the folder."""
    home = os.environ.get("OUTFLANK_HOME") or platformdirs.user_data_dir("outflank", False)
    return Path(home).expanduser().absolute() / "outflank.sqlite"
