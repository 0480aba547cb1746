"""Variations and comments between the page and the one tree in Python, and as PGN or SGF."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Annotated, Literal, TypedDict

from outflank.app.arguments import Board, Longest, Moves
from outflank.app.lines import replay
from outflank.app.routes import MIB, Download, route
from outflank.app.uploads import uploaded
from outflank.app.visit import Visit
from outflank.formats.details import clean, clean_comment
from outflank.formats.reading import read_files
from outflank.formats.writing import encode_games
from outflank.messages import Message
from outflank.rules.errors import OutflankError
from outflank.rules.game import game_of
from outflank.rules.position import Position
from outflank.rules.tree import Node

MOST_LINES = 201  # that a file may bring: page/analysis/address.js reads no more

Lines = Annotated[list[Moves], Longest(1000)]
Comments = dict[Moves, str]  # by the transcript that ends with the move; "" for the start
TreeFormat = Literal["pgn", "sgf"]
Detail = Literal["black", "white", "event", "date"]


class TreeData(TypedDict):
    """A tree as the page keeps it: its lines, the main one first, and its comments."""

    start: str | None
    lines: list[str]
    comments: dict[str, str]
    details: dict[str, str]


class OpenedTree(TypedDict):
    """The first game of a file, and whether others follow it."""

    tree: TreeData
    more: bool


@route("POST", "/tree/open", 4 * MIB)
def read(_: Visit, file: bytes) -> OpenedTree:
    """Return the variations and comments of a file's first game."""
    games = list(islice(read_files(uploaded(file)), 2))
    if not games:
        raise OutflankError(Message("app.no_game"))
    game = games[0]
    tree = _data_of(game.root)
    if len(tree["lines"]) > MOST_LINES:
        raise OutflankError(Message("explorer.large_tree", most=MOST_LINES))
    tree["start"] = None if game.start == Position.start() else str(game.start)
    named = {"black": game.black, "white": game.white, "event": game.event, "date": game.date}
    tree["details"] = {name: text for name, text in named.items() if text}
    return {"tree": tree, "more": len(games) > 1}


@route("POST", "/tree/file", 4 * MIB)
def write(
    _: Visit,
    format: TreeFormat,
    lines: Lines,
    start: Board | None = None,
    comments: Comments | None = None,
    details: dict[Detail, str] | None = None,
) -> Download:
    """Return lines and their comments as a file."""
    game = game_of(build(start, lines, comments or {}))
    for name, text in (details or {}).items():
        setattr(game, name, clean(text))
    return Download(f"analysis.{format}", encode_games([game], format))


def build(start: str | None, lines: Iterable[str], comments: Mapping[str, str]) -> Node:
    """Return the tree of some transcripts."""
    root = replay(start, "").root
    for line in lines:
        root.merge(replay(start, line).root)
    for line, node in root.walk():
        node.comment = clean_comment(comments.get(line, ""))
    return root


def _data_of(root: Node) -> TreeData:
    nodes = dict(root.walk())
    return {
        "start": None,
        "lines": [line for line, node in nodes.items() if not node.children],
        "comments": {line: node.comment for line, node in nodes.items() if node.comment},
        "details": {},
    }
