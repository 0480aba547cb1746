"""The brackets and properties that SGF and GGF share: `(;KEY[value];KEY[value](...))`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from outflank.formats import limits
from outflank.formats.details import free_name
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.errors import ParseError, quote
from outflank.rules.position import Position
from outflank.rules.transcript import fold

START = re.compile(r"\(\s{0,9};\s{0,9}(?:[a-z]{1,9}\s?\[|[();])|\({9}", re.I)
BARE_NODES = re.compile(r"^[ \t]*;\s?[a-z]{1,2}\[", re.I | re.M)

# Only a game's first node has these properties, so a cut-off game cannot swallow the next one.
_ROOT = re.compile(
    r"\(\s{0,9};(?:\s{0,9}[a-z]{0,2}\[[^][]{0,200}+\]){0,12}?\s{0,9}(?:gm|ff)\[\w{1,9}\]", re.I
)
_OPEN = re.compile(r"\(\s{0,9};|\({9}")
_TOKEN = re.compile(r"\s*+(?:([();])|([a-z]*+)\s*+\[((?:[^\\\]]++|\\.)*+)\]|(\S+))", re.I | re.S)
_REMAINS = re.compile(r"\b[bw]\s?\[\w\w|[a-h][1-8]\s?[a-h][1-8]|\b(?:gm|pb|bo)\[", re.I)
_ESCAPED = re.compile(r"\\\n|\\(.)", re.S)
_REVERSI = re.compile(r"original reversi(?: (\d\d?)/(\d\d?))?")

COLORS = {"B": Color.BLACK, "W": Color.WHITE}

Property = tuple[str, str]


@dataclass(slots=True)
class Branch:
    """The properties of a run of nodes, in order, and the branches that follow it."""

    properties: list[Property] = field(default_factory=list)
    branches: list["Branch"] = field(default_factory=list)


def read_trees(chunks: Iterable[str]) -> Iterator[Branch | ParseError]:
    """Yield each game's tree, or what is wrong with it."""
    for piece in _pieces(chunks):
        at = 0
        while at < len(piece):
            opening = _OPEN.search(piece, at)
            between = piece[at : opening.start() if opening else None]
            if not at and (bare := BARE_NODES.search(between)) and ")" not in piece:
                yield from read_trees([f"({piece[bare.start() :].strip().rstrip('`')})"])
                break
            if remains := _REMAINS.search(between):
                text = quote(between[remains.start() :])
                yield ParseError(Message("formats.outside_brackets", text=text))
            if not opening:
                break
            try:
                tree, at = _read_tree(piece, opening.start())
            except ParseError as error:
                yield error
                break
            yield tree


def _pieces(chunks: Iterable[str]) -> Iterator[str]:
    """Cut the text in front of each root node."""
    held = ""
    for chunk in chunks:
        # A root that the last chunk cut short is shorter than this.
        searched, at = max(len(held) - 4000, 1), 0
        held += chunk
        for root in _ROOT.finditer(held, searched):
            yield held[at : root.start()]
            at = root.start()
        held = held[at:]
        limits.check("game", len(held))
    yield held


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
            path[-1].properties.append(
                (key, _ESCAPED.sub(r"\1", value) if "\\" in value else value)
            )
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
