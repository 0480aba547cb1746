"""Building a repertoire for each colour, and taking it out and in as PGN or SGF."""

from typing import Literal, TypedDict

from outflank.app.arguments import Board, Moves
from outflank.app.lines import replay
from outflank.app.openings.drills import due_questions
from outflank.app.routes import MIB, Done, Download, route
from outflank.app.uploads import uploaded
from outflank.app.visit import Visit
from outflank.book.repertoire import standard_lines
from outflank.formats.details import clean_comment
from outflank.formats.reading import read_files
from outflank.formats.writing import encode_games
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError
from outflank.rules.game import game_of
from outflank.rules.opening_names import opening_of
from outflank.rules.tree import Node
from outflank.store.repertoires import MOST_NEW_MOVES


class RepertoireLine(TypedDict):
    """A whole line. Removing its beginning `own` removes it, and no other."""

    moves: str
    own: str
    opening: Message | None


class RepertoireView(TypedDict):
    """One colour's lines and comments, its positions to remember, and how many are due."""

    lines: list[RepertoireLine]
    comments: dict[str, str]
    positions: int
    due: int


class Added(TypedDict):
    """What a change came to."""

    text: Message


@route("GET", "/repertoire/{color}")
def show(visit: Visit, color: Color) -> RepertoireView:
    """Return a repertoire."""
    repertoire = visit.repertoires.get(color)
    nodes = dict(repertoire.root.walk())
    return {
        "lines": [_line(line, nodes) for line, node in nodes.items() if line and not node.children],
        "comments": {line: node.comment for line, node in nodes.items() if node.comment},
        "positions": len(repertoire.questions),
        "due": len(due_questions(visit, repertoire)),
    }


@route("POST", "/repertoire/{color}", MIB)
def add_line(
    visit: Visit,
    color: Color,
    moves: Moves,
    start: Board | None = None,
    comments: dict[Moves, str] | None = None,
) -> Added:
    """Add a line. A comment replaces the move's earlier one, and an empty one removes it."""
    root, said = replay(start, moves).root, comments or {}
    given = (clean_comment(said[line]) if line in said else None for line, _ in root.walk())
    lines = (line for line, _ in standard_lines(root))
    return _add(visit, color, dict(zip(lines, given, strict=True)))


@route("POST", "/repertoire/{color}/opening")
def add_opening(visit: Visit, color: Color, moves: Moves) -> Added:
    """Add the named opening that some moves reach, with its main replies."""
    opening = opening_of(replay(None, moves).transcript)
    if opening is None:
        raise OutflankError(Message("repertoire.no_name"))
    root = visit.repertoires.get(color).main_lines(opening)
    return _add(visit, color, {line: None for line, _ in standard_lines(root)})


@route("DELETE", "/repertoire/{color}")
def remove(visit: Visit, color: Color, moves: Moves) -> Done:
    """Remove a move, given by the line that ends with it, and all after it. "" removes all."""
    visit.repertoires.remove(color, moves, visit.now())
    return {}


@route("GET", "/repertoire/{color}/file")
def write(visit: Visit, color: Color, format: Literal["pgn", "sgf"]) -> Download:
    """Return a repertoire as one game with variations and comments."""
    game = game_of(visit.repertoires.get(color).root)
    return Download(f"repertoire-{color}.{format}", encode_games([game], format))


@route("POST", "/repertoire/{color}/file", 4 * MIB)
def read(visit: Visit, color: Color, file: bytes, several: bool = False) -> Added:
    """Add every line of a file's games, with their comments; none if any game is bad."""
    lines: dict[str, str | None] = {}
    held = sum(1 for _ in visit.repertoires.get(color).root.walk())
    for game in visit.paced(read_files(uploaded(file, several))):
        for line, node in standard_lines(game.root):
            lines[line] = node.comment or lines.get(line)
        if len(lines) > held + MOST_NEW_MOVES:
            break  # It will be refused.
    if not lines:
        raise OutflankError(Message("app.no_game"))
    return _add(visit, color, lines)


def _add(visit: Visit, color: Color, lines: dict[str, str | None]) -> Added:
    count = visit.repertoires.add(color, lines, visit.now())
    return {"text": Message(f"repertoire.{'added' if count else 'had'}.{color}", count=count)}


def _line(line: str, nodes: dict[str, Node]) -> RepertoireLine:
    own = line
    while len(own) > 2 and len(nodes[own[:-2]].children) == 1:
        own = own[:-2]
    opening = opening_of(line)
    return {"moves": line, "own": own, "opening": opening.label if opening else None}
