"""Lines of play as the coach's screens take them: one frame for each disc placed."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from outflank.app.positions import PositionView, position_view
from outflank.coach import facts
from outflank.coach.stability import stable_discs
from outflank.messages import Message
from outflank.play.wording import refusal
from outflank.rules.color import Color
from outflank.rules.errors import IllegalMoveError, OutflankError
from outflank.rules.game import Game
from outflank.rules.move import PASS, Move
from outflank.rules.opening_names import opening_at
from outflank.rules.position import Position


class Overlays(TypedDict):
    """What the analysis board can show of a position."""

    stable: dict[Move, Color]
    risky: dict[Move, Literal["X", "C"]]
    regions: Sequence[Sequence[Move]]
    mobility: dict[Color, int]
    replies: dict[Move, int]


class Frame(TypedDict):
    """The board after a move, and after the pass that it forced on the side that `passed`."""

    move: Move | None
    color: Color | None
    flips: Sequence[Move]
    passed: Color | None
    position: PositionView
    opening: NotRequired[Message]
    facts: NotRequired[Overlays]


def replay(start: str | None, moves: str) -> Game:
    """Return the game of some moves from a board string, by default from the usual start."""
    game = Game(Position.parse(start) if start else None)
    if len(moves) == len("f5"):
        check_move(game.position, moves)
    game.extend(moves)
    return game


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


def frames_of(game: Game, with_overlays: bool = False) -> list[Frame]:
    """Return the start and the board after each disc, any forced pass having been made."""
    moves, positions = game.moves, game.positions
    frames = []
    for step in [-1, *(step for step, move in enumerate(moves) if move is not PASS)]:
        passed = moves[step + 1 : step + 2] == (PASS,)
        before, shown = positions[step], positions[step + 1 + passed]
        frame: Frame = {
            "move": moves[step] if step >= 0 else None,
            "color": before.turn if step >= 0 else None,
            "flips": before.flips(moves[step]) if step >= 0 else (),
            "passed": shown.turn.opponent if passed else None,
            "position": position_view(shown),
        }
        if opening := opening_at(shown):
            frame["opening"] = opening.label
        if with_overlays:
            frame["facts"] = _overlays(shown)
        frames.append(frame)
    return frames


def line_frames(position: Position, moves: str) -> list[Frame]:
    """Return the frames of a line from a position."""
    game = Game(position)
    game.extend(moves)
    return frames_of(game)


def _overlays(position: Position) -> Overlays:
    def mobility(color: Color) -> int:
        return len(facts.placements(Position(*position.bitboards, color, position.size, supply)))

    supply = position.supply
    return {
        "stable": stable_discs(position),
        "risky": {
            square: "X" if facts.is_x_square(square, corner) else "C"
            for square, corner in facts.risky_squares(position).items()
        },
        "regions": facts.regions(position),
        "mobility": {color: mobility(color) for color in Color},
        "replies": {
            move: len(facts.placements(position.play(move))) for move in facts.placements(position)
        },
    }
