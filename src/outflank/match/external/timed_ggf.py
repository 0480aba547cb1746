"""The parts of a GGF game that a `Game` does not keep: clocks, move times and stated passes."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from outflank.formats.writing import format_game
from outflank.match.external.clock import Clock
from outflank.match.external.lines import read_number
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError
from outflank.rules.game import Game

_PROPERTY = re.compile(r"(?<![A-Z])([A-Z]+)\[((?:\\.|[^\]\\])*+)(?:\]|\\?$)")
_SIDES = {"B": Color.BLACK, "W": Color.WHITE}


def write_timed(game: Game, seconds: Sequence[float], headers: Mapping[str, str]) -> str:
    """Return one line of GGF, with the seconds of each of `game.moves` and some more headers."""
    properties = _PROPERTY.findall(format_game(game, "ggf"))
    head = {name: text for name, text in properties if name not in _SIDES}
    board = head.pop("BO")
    head |= {name: re.sub(r"([\]\\])", r"\\\1", text) for name, text in headers.items()}
    moves = [(name, text) for name, text in properties if name in _SIDES]
    timed = [
        (name, f"{text}//{spent:.4f}" if spent else text)
        for (name, text), spent in zip(moves, seconds, strict=True)
    ]
    fields = (f"{name}[{text}]" for name, text in [*head.items(), ("BO", board), *timed])
    return f"(;{''.join(fields)};)"


def read_headers(ggf: str) -> dict[str, str]:
    """Return every property but the moves."""
    properties = _PROPERTY.findall(ggf)
    return {name: re.sub(r"\\(.)", r"\1", text) for name, text in properties if name not in _SIDES}


def read_moves(ggf: str) -> list[tuple[Color, str, float]]:
    """Return the side, name and seconds of each move, as written."""
    properties = _PROPERTY.findall(ggf)
    return [(_SIDES[name], *split_move(text)) for name, text in properties if name in _SIDES]


def split_move(text: str) -> tuple[str, float]:
    """Return the name and seconds in `move/evaluation/seconds`. Edax separates with spaces."""
    fields = text.split("/") if "/" in text else text.split()
    name, _, seconds, *_ = *fields, "", "", ""
    return name.strip(), _duration(seconds)


def read_clocks(ggf: str) -> dict[Color, Clock]:
    """Return the clock of each side that has one, as it stands after the moves."""
    headers, clocks = read_headers(ggf), {}
    for letter, color in _SIDES.items():
        main, increment, *_ = *headers.get(f"T{letter}", headers.get("TI", "")).split("/"), ""
        if _duration(main) or _duration(increment):
            clocks[color] = Clock(_duration(main), _duration(increment))
    for color, _, seconds in read_moves(ggf):
        if color in clocks:
            clocks[color].spend(seconds)
    return clocks


def write_duration(seconds: float) -> str:
    """Return a time as GGF's clocks have it, in whole seconds."""
    return "{}:{:02}".format(*divmod(max(int(seconds), 1), 60))


def _duration(text: str) -> float:
    """Read `[[hours:]minutes:]seconds`. What cannot be read counts as no time."""
    with suppress(OutflankError):
        parts = reversed(text.partition(",")[0].split(":")[-3:])
        return min(max(sum(read_number(part) * 60.0**n for n, part in enumerate(parts)), 0), 1e9)
    return 0.0
