"""The brackets and properties that SGF and GGF share: `(;KEY[value];KEY[value](...))`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from outflank.formats.details import clean, read_date, set_tag
from outflank.formats.limits import check_branching, check_length
from outflank.messages import Message
from outflank.rules.errors import ParseError, quote
from outflank.rules.game import Game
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
_SPECIAL = re.compile(r"[\\\]]|(?<=[(;])[ ;)(]|\[")
_REVERSI = re.compile(r"original reversi(?: (\d\d?)/(\d\d?))?")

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
        check_length(len(held))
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
            check_branching(len(path), forks)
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


def set_details(game: Game, found: dict[str, str], tags: dict[str, str]) -> None:
    """Set the names and date, and the tags that `tags` maps properties to."""
    game.black, game.white = clean(found.get("PB", "")), clean(found.get("PW", ""))
    game.event, game.date = clean(found.get("EV", "")), read_date(found.get("DT", ""))
    for key, name in tags.items():
        set_tag(game, name, found.get(key, ""))


def write_details(game: Game, tags: dict[str, str]) -> str:
    """Return the properties that `set_details` and `under_rules` read."""
    details = {key: game.tags.get(name, "") for key, name in tags.items()}
    details |= {"EV": game.event, "DT": game.date, "PB": game.black, "PW": game.white}
    if supply := game.start.supply:
        details["RU"] = "Original Reversi {}/{}".format(*supply)
    # Besides what must be escaped, nothing is left that a hasty reader takes for a game's edge.
    escaped = {key: _SPECIAL.sub(r"\\\g<0>", clean(value)) for key, value in details.items()}
    return "".join(f"{key}[{value}]" for key, value in escaped.items() if value)


def is_reversi(found: dict[str, str]) -> bool:
    """Whether a game's properties say that it is under the original rules."""
    return bool(_REVERSI.match(fold(found.get("RU", ""))))


def under_rules(position: Position, found: dict[str, str]) -> Position:
    """Return a start with the discs in hand that the RU property gives, if it gives any."""
    rules = _REVERSI.match(fold(found.get("RU", "")))
    if not rules:
        return position
    black, white = (position.size**2 // 2 - count for count in position.counts)
    supply = (int(rules[1]), int(rules[2])) if rules[1] else (black, white)
    return Position(*position.bitboards, position.turn, position.size, supply)
