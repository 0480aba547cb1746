"""Who is in a match, as written on the command line: `hard`, `mybot.py`, `gtp:PROGRAM`."""

import re
import shlex
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any
from zlib import crc32

from outflank.formats.atomic import file_error
from outflank.match.bots import Bot, BotFile
from outflank.match.external.lines import read_count, read_number
from outflank.messages import Message
from outflank.opponents.levels import LEVELS, NAMES
from outflank.rules.errors import OutflankError, message_of, quote

_SETTINGS = {
    **dict.fromkeys(NAMES, ("weights", "threads", "name")),
    "master": ("book", "weights", "threads", "name"),
    "engine": ("seconds", "depth", "nodes", "clock", "pace", "book", "weights", "threads", "name"),
    "nboard": ("depth", "clock", "folder", "name"),
    "gtp": ("clock", "folder", "name"),
}
_LONGEST = 86_400  # seconds
_BOT_FILE = re.compile(r"(.+\.py)(?::(\w+))?")
_SETTING = re.compile(r"([a-z_]+)=(.*)", re.DOTALL)
_SECOND_SETTING = re.compile(r",(?=[a-z_]+=)")


@dataclass(frozen=True)
class Entrant:
    """A description of one player, from which each worker makes its own.

    Attributes:
        kind: A level or another opponent, "bot", "engine", "nboard" or "gtp".
        seconds: The most for a move. A bot that takes longer forfeits.
        clock: Seconds for all its moves in a game.
        pace: A clock that is this share of the opponent's mean thinking time in a game.
        book: "on" or "off". Without it, only Master opens from the book.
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
    book: str | None = None
    weights: Path | None = None
    threads: int | None = None
    bot: Bot | None = None

    def __str__(self) -> str:
        values = ((field.name, getattr(self, field.name)) for field in fields(self))
        return " ".join(f"{name}={value}" for name, value in values if value)


def entrant_for(player: Bot | str, move_time: float | None = None) -> Entrant:
    """Return the entrant for a function, or for a description. Only a bot has a `move_time`."""
    if move_time is not None and not 0 < move_time <= _LONGEST:
        raise OutflankError(Message("match.player.seconds", name=Message("match.move_time")))
    if isinstance(player, str):
        entrant = read_entrant(player)
        return replace(entrant, seconds=move_time) if entrant.bot else entrant
    if not callable(player):
        raise OutflankError(Message("match.player.wrong_type", type=type(player).__name__))
    name = getattr(player, "__name__", type(player).__name__)
    return Entrant("bot", "bot" if name == "<lambda>" else name, seconds=move_time, bot=player)


def read_entrant(text: str) -> Entrant:
    """Read `FILE.py[:FUNCTION]`, `KIND`, or `KIND:` with `setting=value` words and a command."""
    try:
        entrant = _read(text)
        _check(entrant)
    except OutflankError as error:
        fault = Message("match.player.at", text=quote(text, 80), fault=message_of(error))
        raise OutflankError(fault) from None
    return entrant


def names_a_bot(text: str) -> bool:
    """Return whether a level, as typed, is `FILE.py[:FUNCTION]`."""
    return bool(_BOT_FILE.fullmatch(text.strip()))


def tell_apart(first: Entrant, second: Entrant) -> tuple[Entrant, Entrant]:
    """Return the two with different names."""
    if first.name != second.name:
        return first, second
    return replace(first, name=f"{first.name} (A)"), replace(second, name=f"{second.name} (B)")


def league_entrants(players: Sequence[str], move_time: float | None) -> tuple[Entrant, ...]:
    """Return entrants with different names."""
    entrants = [entrant_for(player, move_time) for player in players]
    names, seen = Counter(entrant.name for entrant in entrants), Counter[str]()
    for at, entrant in enumerate(entrants):
        name, bot = entrant.name, entrant.bot
        if names[name] > 1 and isinstance(bot, BotFile):
            name = f"{_printable(bot.path.parent.name)}/{name}"  # as for a class's */bot.py
        while name in seen:
            seen[name] += 1
            name = f"{name} ({seen[name]})"
        seen[name] = 1
        entrants[at] = replace(entrant, name=name)
    return tuple(entrants)


def _printable(name: str) -> str:
    return "".join(filter(str.isprintable, name))


def _read(text: str) -> Entrant:
    kind, _, rest = text.strip().partition(":")
    kind = kind.lower()
    if kind not in _SETTINGS:
        if file := _BOT_FILE.fullmatch(text.strip()):
            return _read_bot(Path(file[1]).expanduser(), file[2])
        if nearest := get_close_matches(kind, _SETTINGS, cutoff=0.7):
            raise OutflankError(Message("match.player.near", names=nearest))
        raise OutflankError(Message("match.player.unknown", levels=LEVELS))
    words, settings, label = _split(rest), dict[str, Any](), list[str]()
    while words and _SETTING.fullmatch(words[0]):
        for setting in _SECOND_SETTING.split(words.pop(0)):
            name, _, value = setting.partition("=")
            if name not in _SETTINGS[kind]:
                raise OutflankError(
                    Message("match.player.setting", kind=kind, settings=_SETTINGS[kind], name=name)
                )
            settings[name] = _value(name, value)
            if name != "folder":
                label.append(f"{name}={Path(value).name}")
    name = settings.pop("name", " ".join([Path(words[0]).name if words else kind, *label]))
    return Entrant(kind, _printable(name) or kind, tuple(words), **settings)


def _read_bot(path: Path, function: str | None) -> Entrant:
    try:
        bot = BotFile(path.absolute(), function, crc32(path.read_bytes()))
    except OSError as error:
        raise file_error(error) from None
    name = f"{path.stem}:{function}" if function else path.stem
    return Entrant("bot", _printable(name), bot=bot)


def _split(text: str) -> list[str]:
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if sys.platform == "win32":
        lexer.escape = ""  # There a backslash is part of a path.
    try:
        return list(lexer)
    except ValueError:
        raise OutflankError(Message("match.player.open_quote")) from None


def _value(name: str, text: str) -> object:
    if name == "name":
        return text
    if name == "book":
        if text not in ("on", "off"):
            raise OutflankError(Message("match.player.on_or_off", name=name))
        return text
    if name in ("depth", "nodes", "threads"):
        return read_count(text, 1)
    if name in ("folder", "weights"):
        return Path(text).expanduser().absolute()
    if not 0 < (number := read_number(text)) <= _LONGEST:
        raise OutflankError(Message("match.player.seconds", name=name))
    return number


def _check(entrant: Entrant) -> None:
    outside = entrant.kind in ("nboard", "gtp")
    if outside and not entrant.command:
        raise OutflankError(Message("match.player.no_command"))
    if not outside and entrant.command:
        raise OutflankError(Message("match.player.not_a_setting", word=quote(entrant.command[0])))
    limits = entrant.seconds, entrant.depth, entrant.nodes, entrant.clock, entrant.pace
    if entrant.kind == "engine" and not any(limits):
        raise OutflankError(Message("match.player.no_limit"))
    if entrant.clock and entrant.pace:
        raise OutflankError(Message("match.player.pace_and_clock"))
