"""Who is asking, and what they are called."""

import re
import secrets
import unicodedata
from typing import Annotated

from outflank.app.arguments import Longest
from outflank.app.visit import Visit
from outflank.formats.details import clean
from outflank.messages import Message
from outflank.play.state import Person
from outflank.rules.errors import OutflankError, quote

LONGEST_NAME = 40
GivenName = Annotated[str, Longest(LONGEST_NAME)]

_BULLET = re.compile(r"^\s*(\d+[.)．]|[-*•・])\s*(?=\D)")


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


def names_in(text: str) -> list[str]:
    """Return the names of a typed or pasted list, without its bullets and its columns of numbers.

    One comma in a line is that of "Surname, First". More of them part names.
    """
    names = []
    for line in re.split("[\r\n;、]", text):
        for entry in line.split(",") if line.count(",") > 1 else [line.strip().rstrip(",")]:
            cells = [cell.strip(' "') for cell in _BULLET.sub("", entry).split("\t")]
            name = " ".join(cell for cell in cells if not cell.isdigit()) or entry
            if len(name.strip()) > LONGEST_NAME:
                raise OutflankError(Message("event.long_name", name=quote(name), most=LONGEST_NAME))
            names.append(tidy_name(name))
    return list(filter(None, names))


def new_secret() -> str:
    """Return the id of a game or a room: 128 random bits, since whoever has it is let in."""
    return secrets.token_hex(16)
