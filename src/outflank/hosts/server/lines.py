"""Lines of play as the coach's screens take them: one frame for each disc placed."""

from typing import Annotated

from pydantic import BaseModel, Field

from outflank.coach import facts
from outflank.coach.stability import stable_discs
from outflank.hosts.server.positions import Json, position_json
from outflank.play.wording import refusal
from outflank.rules.color import Color
from outflank.rules.errors import IllegalMoveError, OutflankError
from outflank.rules.game import Game
from outflank.rules.move import PASS, Move
from outflank.rules.position import Position

Board = Annotated[str, Field(max_length=128, examples=[str(Position.start(4))])]


class GameSoFar(BaseModel):
    """A start, by default the usual one, and the moves played from it."""

    start: Board | None = None
    moves: str = Field("", max_length=1024)

    def game(self) -> Game:
        """Replay the moves."""
        game = Game(Position.parse(self.start) if self.start else None)
        if len(self.moves) == len("f5"):
            check_move(game.position, self.moves)
        game.extend(self.moves)
        return game


def check_move(position: Position, name: str) -> Move:
    """Return a move that places a disc, or say why not without giving the legal moves away."""
    try:
        position.play(name)
    except IllegalMoveError as error:
        raise OutflankError(refusal(error)) from None
    if Move(name) is PASS:
        raise OutflankError("Choose a square: a forced pass is made for you.")
    return Move(name)


def transcript(line: tuple[Move, ...]) -> str:
    """Return a line without its passes."""
    return "".join(move for move in line if move is not PASS)


def frames_json(game: Game, with_facts: bool = False) -> list[Json]:
    """Return the start and the board after each disc, any forced pass having been made."""
    frames: list[Json] = [{"move": None, "color": None, "flips": [], "passed": None}]
    shown = [game.start]
    for before, move, after in zip(game.positions, game.moves, game.positions[1:], strict=False):
        if move is PASS:
            frames[-1]["passed"], shown[-1] = before.turn, after
        else:
            flips = before.flips(move)
            frames.append({"move": move, "color": before.turn, "flips": flips, "passed": None})
            shown.append(after)
    for frame, position in zip(frames, shown, strict=True):
        frame["position"] = position_json(position)
        if with_facts:
            frame["facts"] = _facts_json(position)
    return frames


def line_json(position: Position, moves: str) -> list[Json]:
    """Return the frames of a line from a position."""
    game = Game(position)
    game.extend(moves)
    return frames_json(game)


def _facts_json(position: Position) -> Json:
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
