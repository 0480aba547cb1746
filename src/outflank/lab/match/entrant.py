"""Who is in a match, as written on the command line: `hard`, `engine:depth=10`, `gtp:PROGRAM`."""

import re
import shlex
import sys
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from outflank.engine.levels import LEVELS
from outflank.lab.external.lines import read_count, read_number
from outflank.rules.errors import OutflankError, quote

_SETTINGS = {
    "engine": ("seconds", "depth", "nodes", "clock", "pace", "weights", "threads", "name"),
    "nboard": ("depth", "clock", "folder", "name"),
    "gtp": ("clock", "folder", "name"),
} | dict.fromkeys(LEVELS, ("weights", "threads", "name"))
_SETTING = re.compile(r"([a-z_]+)=(.*)", re.DOTALL)
_SECOND_SETTING = re.compile(r",(?=[a-z_]+=)")


@dataclass(frozen=True)
class Entrant:
    """A description of one player, from which each worker makes its own.

    Attributes:
        kind: A level, "engine", "nboard" or "gtp".
        clock: Seconds for all its moves in a game.
        pace: A clock that is this share of the opponent's mean thinking time in a game.
    """

    kind: str
    name: str
    command: tuple[str, ...] = ()
    folder: Path | None = None
    seconds: float | None = None
    depth: int | None = None
    nodes: int | None = None
    clock: float | None = None
    pace: float | None = None
    weights: Path | None = None
    threads: int | None = None

    def __str__(self) -> str:
        values = ((field.name, getattr(self, field.name)) for field in fields(self))
        return " ".join(f"{name}={value}" for name, value in values if value)


def read_entrant(text: str) -> Entrant:
    """Read `KIND`, or `KIND:` followed by `setting=value` words and then any command."""
    try:
        entrant = _read(text)
        _check(entrant)
    except OutflankError as error:
        raise OutflankError(f"Player {quote(text, 80)}: {error}") from None
    return entrant


def tell_apart(first: Entrant, second: Entrant) -> tuple[Entrant, Entrant]:
    """Return the two with different names."""
    if first.name != second.name:
        return first, second
    return replace(first, name=f"{first.name} (A)"), replace(second, name=f"{second.name} (B)")


def _read(text: str) -> Entrant:
    kind, _, rest = text.strip().partition(":")
    kind = kind.lower()
    if kind not in _SETTINGS:
        raise OutflankError(
            f"write a level ({', '.join(LEVELS)}), engine:depth=10, nboard:COMMAND or gtp:COMMAND."
        )
    words, settings, label = _split(rest), dict[str, Any](), list[str]()
    while words and _SETTING.fullmatch(words[0]):
        for setting in _SECOND_SETTING.split(words.pop(0)):
            name, _, value = setting.partition("=")
            if name not in _SETTINGS[kind]:
                raise OutflankError(f"{kind} takes {', '.join(_SETTINGS[kind])}; not {name}.")
            settings[name] = _value(name, value)
            if name != "folder":
                label.append(f"{name}={Path(value).name}")
    name = settings.pop("name", " ".join([Path(words[0]).name if words else kind, *label]))
    printable = "".join(filter(str.isprintable, name)) or kind
    return Entrant(kind, printable, tuple(words), **settings)


def _split(text: str) -> list[str]:
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if sys.platform == "win32":
        lexer.escape = ""  # There a backslash is part of a path.
    try:
        return list(lexer)
    except ValueError:
        raise OutflankError("a quotation mark or backslash is left open.") from None


def _value(name: str, text: str) -> object:
    if name == "name":
        return text
    if name in ("depth", "nodes", "threads"):
        return read_count(text, 1)
    if name in ("folder", "weights"):
        return Path(text).expanduser().absolute()
    if not 0 < (number := read_number(text)) <= 86_400:
        raise OutflankError(f"{name} must be above 0, and 86400 at most.")
    return number


def _check(entrant: Entrant) -> None:
    outside = entrant.kind in ("nboard", "gtp")
    if outside and not entrant.command:
        raise OutflankError("name the program to run, after any settings.")
    if not outside and entrant.command:
        raise OutflankError(f"{quote(entrant.command[0])} is not a setting=value.")
    limits = entrant.seconds, entrant.depth, entrant.nodes, entrant.clock, entrant.pace
    if entrant.kind == "engine" and not any(limits):
        raise OutflankError("give a limit: seconds, depth, nodes, clock or pace.")
    if entrant.clock and entrant.pace:
        raise OutflankError("pace sets the clock, so give only one of them.")
