"""Moves and variations as the page takes them: one frame for each node of the tree."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NotRequired, TypedDict, cast

from outflank.app.positions import PositionView, position_view
from outflank.messages import Message
from outflank.play.wording import refusal
from outflank.rules.color import Color
from outflank.rules.errors import IllegalMoveError, OutflankError
from outflank.rules.game import Game, game_from
from outflank.rules.move import PASS, Move
from outflank.rules.opening_names import opening_at
from outflank.rules.position import Position
from outflank.rules.tree import Node, glyphs


class Frame(TypedDict):
    """A node of the tree: the board after a move, and after the pass of the side that `passed`.

    In a list of frames the main line comes first, from the start. A frame follows the one before
    it, unless it begins a variation: then `parent` is the index of the frame that it follows.
    """

    move: Move | None
    color: Color | None
    flips: Sequence[Move]
    passed: Color | None
    position: PositionView
    parent: NotRequired[int]
    comment: NotRequired[str]
    mark: NotRequired[str]
    seconds: NotRequired[float]
    value: NotRequired[float]
    opening: NotRequired[Message]


def replay(start: str | None, moves: str) -> Game:
    """Return the game of some moves from a board string, by default from the usual start."""
    position = Position.parse(start) if start else Position.start()
    if len(moves) == len("f5"):
        check_move(Game(position).position, moves)
    return game_from(position, moves)


def check_move(position: Position, name: str) -> Move:
    """Return a move that places a disc, or say why not without giving the legal moves away."""
    try:
        position.play(name)
    except IllegalMoveError as error:
        raise OutflankError(refusal(error)) from None
    if Move(name) is PASS:
        raise OutflankError(Message("game.choose_a_square"))
    return Move(name)


def transcript(line: tuple[Move, ...]) -> str:
    """Return a line without its passes."""
    return "".join(move for move in line if move is not PASS)


def frames_of(game: Game) -> list[Frame]:
    """Return the start and the main line, and then the variations, depth first."""
    frames: list[Frame] = []

    def add(node: Node, before: Position | None) -> int:
        frames.append(_frame(node, before))
        return len(frames) - 1

    def add_variation(node: Node, parent: Node, parent_at: int | None) -> None:
        at = add(node, parent.position)
        if parent_at is not None:
            frames[at]["parent"] = parent_at
        for place, child in enumerate(node.children):
            add_variation(child, node, at if place else None)

    main = game.nodes
    for node, before in zip(main, (None, *(node.position for node in main)), strict=False):
        add(node, before)
    for at, node in enumerate(main):
        for child in node.children[node is not game.last :]:
            add_variation(child, node, at)
    return frames


def played_frames(start: Position, moves: str) -> list[Frame]:
    """Return the frames of a game in play, with no legal moves."""
    return list(_played(start, moves)[1])


@lru_cache(8192)  # Every answer repeats the game so far, and a move then adds just one frame.
def _played(start: Position, moves: str) -> tuple[Position, tuple[Frame, ...]]:
    before, earlier = _played(start, moves[:-2]) if moves else (None, ())
    node = Node(before).add(moves[-2:]) if before else Node(start)
    return node.position, (*earlier, _frame(node, before, with_moves=False))


def _frame(node: Node, before: Position | None, with_moves: bool = True) -> Frame:
    frame = {
        "move": node.move,
        "color": before and before.turn,
        "flips": before.flips(node.move) if before and node.move else (),
        "passed": node.before_pass and node.before_pass.turn,
        "position": position_view(node.position, with_moves=with_moves),
        **node.annotations(),
    }
    frame.pop("pass_seconds", None)
    frame.pop("clock", None)
    if node.mark:
        frame["mark"] = glyphs(node.mark)
    if opening := opening_at(node.position):
        frame["opening"] = opening.label
    return cast(Frame, frame)


def line_frames(position: Position, moves: str) -> list[Frame]:
    """Return the frames of a line from a position."""
    return frames_of(game_from(position, moves))
