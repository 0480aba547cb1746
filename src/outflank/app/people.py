"""Who is asking, and what they are called."""

import secrets
import unicodedata
from typing import Annotated

from outflank.app.arguments import Longest
from outflank.app.visit import Visit
from outflank.formats.details import clean
from outflank.messages import Message
from outflank.play.state import Person
from outflank.rules.errors import OutflankError

GivenName = Annotated[str, Longest(40)]


def person_of(visit: Visit) -> Person:
    """Return whoever is asking, as the holder of a seat."""
    if visit.app.network is None:
        raise OutflankError(Message("together.needs_server"))
    if visit.browser is None:
        raise OutflankError(Message("together.needs_cookie"))
    return Person(visit.browser, visit.player)


def tidy_name(name: str) -> str:
    """Return a name as one line, with nothing unseen that would make two names look alike."""
    joiner = "\u200d"  # Emoji and some scripts need it.
    seen = (char for char in clean(name) if char == joiner or unicodedata.category(char) != "Cf")
    return clean(" ".join(unicodedata.normalize("NFC", "".join(seen)).split()).strip(joiner))


def new_secret() -> str:
    """Return the id of a game or a room: 128 random bits, since whoever has it is let in."""
    return secrets.token_hex(16)
