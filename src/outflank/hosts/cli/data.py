"""The player's data for the length of a command."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

from outflank.hosts.home import database_path
from outflank.store.database import Database


@contextmanager
def open_database() -> Iterator[Database]:
    """Open the database. A signal to stop acts as Ctrl-C, so unsaved games get a last try."""
    endings = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    heeded = [number for number in endings if signal.getsignal(number) is signal.SIG_DFL]
    for number in heeded:
        signal.signal(number, signal.default_int_handler)
    try:
        with Database(database_path()) as database:
            yield database
    finally:
        for number in heeded:
            signal.signal(number, signal.SIG_DFL)
