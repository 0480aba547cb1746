"""Turning the moves that a file states into a game, and saying why when they will not go."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError, ParseError, message_of, quote, reword
from outflank.rules.game import Game, name_the_move
from outflank.rules.move import PASS, PASS_NAMES, Move
from outflank.rules.position import Position
from outflank.rules.symmetry import Symmetry
from outflank.rules.tree import Node

# One game's share of a file. Calling it replays the game, or raises the reason why it cannot.
Record = Callable[[], Game]

ANTI = Message("formats.anti")
CHESS = Message("formats.chess")
GO = Message("formats.go")


class Sheet(NamedTuple):
    """A game whose moves would not all go.

    Attributes:
        game: The legal part, with the file's details.
        moves: Every move of the main line as it was written, sound or not, without the passes.
    """

    game: Game
    moves: tuple[str, ...]


def sheet_of(error: OutflankError) -> Sheet | None:
    """Return what could be read of a bad game, if its fault lies in a move of its main line."""
    return getattr(error, "_sheet", None)


@contextmanager
def keeping_sheet(game: Game, written: Iterable[str]) -> Iterator[None]:
    """Give an error in playing a game its sheet. `written` is read only then."""
    try:
        yield
    except OutflankError as error:
        if message_of(error).id in ("rules.at_move", "formats.bad_number"):
            moves = tuple(name[:20] for name in written if name not in PASS_NAMES)
            vars(error)["_sheet"] = Sheet(game, moves)
        raise


def failed(error: OutflankError) -> Record:
    """Return a record that is already known to be bad."""

    def record() -> Game:
        raise error

    return record


def read_size(text: str) -> int:
    """Return the side of a board written as "8", "8x8" or "8:8", if Outflank plays on it."""
    found = re.fullmatch(r"(\d{1,3})(?:\.0)?(?: ?[x×:] ?(\d{1,3}))?", text.strip())
    if not found:
        raise ParseError(Message("formats.bad_size", text=quote(text)))
    across, down = int(found[1]), int(found[2] or found[1])
    if across == 88:  # GGS's code for it
        raise ParseError(Message("formats.octagon"))
    if across != down or across not in (4, 6, 8):
        raise unplayable_size(across, down)
    return across


def unplayable_size(across: int = 10, down: int = 10) -> ParseError:
    """Return the error for a game on a board that Outflank does not have."""
    return ParseError(Message("formats.other_size", across=across, down=down))


@cache
def mirrored(start: Position) -> Position:
    """Return the start with its colours swapped, as some programs set it up."""
    return start.transform(Symmetry.FLIP_LEFT_RIGHT)


def facing(start: Position, first_move: str) -> Position:
    """Return the usual start, or its mirror image if only that allows the first move."""
    if first_move not in start.legal_moves and first_move in mirrored(start).legal_moves:
        return mirrored(start)
    return start


def play(game: Game, name: str, color: Color | None = None, is_main: bool = True) -> None:
    """Play a move from a file, checking its colour if one is stated. Errors give its number."""
    try:
        move, position = Move(name), game.position
        if move is PASS and position.is_over:
            return  # Some programs close a game with passes.
        if color is not None and not position.is_over:
            # The game has already made any pass that is forced.
            passed = move is PASS and game.last.before_pass
            if color is not (position.turn.opponent if passed else position.turn):
                raise ParseError(Message(f"formats.wrong_turn.{color}", move=move))
        game.play(move)
    except OutflankError as error:
        name_the_move(error, game)
        if not is_main:
            reword(error, Message("formats.in_variation", **message_of(error).arguments))
        raise


def set_time(node: Node, name: str, seconds: float | None) -> None:
    """Say how long a node's move took or, if `name` is a pass, the pass after it."""
    if Move(name) is not PASS:
        node.seconds = seconds
    elif node.before_pass:
        node.pass_seconds = seconds


def add_note(error: OutflankError, note: Message) -> None:
    """Put a further sentence at the end of an error."""
    said = message_of(error)
    if fault := said.arguments.get("fault"):  # The number of the move stays outermost.
        both = Message("common.sentences", first=fault, second=note)
        reword(error, Message(said.id, **said.arguments | {"fault": both}))
    else:
        reword(error, Message("common.sentences", first=said, second=note))
