"""The brackets and properties that SGF and GGF share: `(;KEY[value];KEY[value](...))`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from outflank.formats import limits
from outflank.formats.details import free_name
from outflank.formats.text import Text
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.errors import ParseError, quote
from outflank.rules.position import Position
from outflank.rules.transcript import fold

_START = re.compile(
    r"\(\s{0,9};\s{0,9}(?:[a-z]{1,9}\s?\[|[();])|\({9}|\A[ \t]*;\s?[a-z]{1,2}\[", re.I
)
# Only a game's first node has GM or FF, so a cut-off game cannot swallow the next one, or a PGN.
_NEXT = re.compile(
    r"\(\s{0,9};(?:\s{0,9}[a-z]{0,2}\[[^][]{0,200}+\]){0,12}?\s{0,9}(?:gm|ff)\[\w{1,9}\]"
    r'|(?<=\n)\[\w{1,30} "[^\n\\]{0,200}"\]\n',
    re.I,
)
_OPEN = re.compile(r"\(\s{0,9};|\({9}")
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
# PlayStrategy does not escape the pocket of a FEN.
_VALUE = r"(?:[^][\\]++|\\.|\[p*+\](?= [bw] )|\[)*+"
_TOKEN = re.compile(rf"\s*+(?:([();])|([a-z]*+)\s*+\[({_VALUE})\]|(\S+))", re.I | re.S)
_REMAINS = re.compile(r"\b[bw]\s?\[\w\w|\b(?:gm|pb|bo)\[", re.I)
_ESCAPED = re.compile(r"\\\n|\\(.)", re.S)
_REVERSI = re.compile(r"original reversi(?: (\d\d?)/(\d\d?))?")

COLORS = {"B": Color.BLACK, "W": Color.WHITE}

Property = tuple[str, str]


@dataclass(slots=True)
class Branch:
    """The properties of a run of nodes, in order, and the branches that follow it."""

    properties: list[Property] = field(default_factory=list)
    branches: list["Branch"] = field(default_factory=list)

    def keys(self) -> set[str]:
        """Return the name of every property, here and below."""
        return {key for key, _ in self.properties}.union(*map(Branch.keys, self.branches))


def opening(text: str, line_length: int) -> int | None:
    """Return where a game begins in the first line of a text, if one does."""
    found = _START.search(_narrow(text[: line_length + 30]))
    return found.start() if found and found.start() < line_length else None


def _narrow(text: str) -> str:
    return text.translate(_NARROW) if "（；" in text[:2000] else text


def take_trees(text: Text) -> Iterator[Branch | ParseError | str]:
    """Take a game, and yield its tree or what is wrong with it, and the text around it."""
    first = opening(text.ahead(2000), 2000) or 0
    piece, at = _narrow(text.until(_NEXT, first + 1)), 0
    text.skip(len(piece))
    if piece.lstrip().startswith(";") and ")" not in piece:  # bare nodes, as PlayStrategy shows
        piece = f"({piece.strip().rstrip('`')})"
    while True:
        found = _OPEN.search(piece, at)
        between = piece[at : found.start() if found else None]
        if remains := _REMAINS.search(between):
            stray = quote(between[remains.start() :])
            yield ParseError(Message("formats.outside_brackets", text=stray))
        elif len(between.strip()) > 1 and _START.search(between) is None:
            yield between
        if not found:
            return
        try:
            tree, at = _read_tree(piece, found.start())
        except ParseError as error:
            yield error
            return
        yield tree


def _read_tree(text: str, at: int) -> tuple[Branch, int]:
    path: list[Branch] = []
    key, forks = "", 0
    while token := _TOKEN.match(text, at):
        at = token.end()
        mark, name, value, stray = token.groups()
        if stray:
            raise ParseError(Message("formats.bad_property", text=quote(stray)))
        if mark == "(":
            branch = Branch()
            if path:
                forks += bool(path[-1].branches)
                path[-1].branches.append(branch)
            path.append(branch)
            limits.check("nesting", len(path))
            limits.check("variations", forks)
        elif mark == ")":
            branch = path.pop()
            if not path:
                return branch, at
        elif not mark:
            # Old SGF pads a name with small letters, as in GaMe.
            key = (name.upper() if len(name) < 3 else re.sub("[a-z]", "", name)) if name else key
            if path[-1].branches:
                raise ParseError(Message("formats.after_variation", text=quote(token[0].strip())))
            path[-1].properties.append((key, _ESCAPED.sub(r"\1", value)))
    raise ParseError(Message("formats.open_bracket"))


def labelled(lines: Iterable[str]) -> dict[str, str]:
    """Return the details in comments such as "Event: Club night". Other text is the Comment."""
    details: dict[str, str] = {}
    for count, line in enumerate(filter(str.strip, lines)):
        limits.check("details", count)
        name, _, value = line.partition(": ") if ": " in line else ("Comment", "", line)
        details[free_name(name, details) if name in details else name] = value
    return details


def rules_of(found: dict[str, str]) -> str:
    """Return the rules that a game's properties say it is played under."""
    return "reversi" if _REVERSI.match(fold(found.get("RU", ""))) else "othello"


def under_rules(position: Position, found: dict[str, str]) -> Position:
    """Return a start with the discs in hand that the RU property gives, if it gives any."""
    rules = _REVERSI.match(fold(found.get("RU", "")))
    if not rules:
        return position
    black, white = (position.size**2 // 2 - count for count in position.counts)
    supply = (int(rules[1]), int(rules[2])) if rules[1] else (black, white)
    return Position(*position.bitboards, position.turn, position.size, supply)
