"""Practice that is not kept: counting a few moves ahead, and guessing the moves of a game."""

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, Annotated, TypedDict

from outflank.app.arguments import Board, Count, Word
from outflank.app.lines import Frame, check_move, line_frames, transcript
from outflank.app.routes import route
from outflank.app.visit import Priority, Visit
from outflank.coach.judge import judge
from outflank.coach.judgement import Judgement
from outflank.coach.motifs import Motif
from outflank.coach.puzzles import shipped_puzzles
from outflank.coach.reasons.comparison import Line
from outflank.coach.reasons.reason import Arrow
from outflank.engine.limit import Stop
from outflank.messages import Message
from outflank.opponents.ladder import OPPONENTS, Imitating
from outflank.rules.game import Game
from outflank.rules.move import PASS, Move
from outflank.rules.position import Position

if TYPE_CHECKING:
    from outflank.facade import Engine


class CountingView(TypedDict):
    """The last moves of a game, to be counted by the side that moves first."""

    frames: list[Frame]


class ChoiceView(TypedDict):
    """A move, the discs that it loses, and whether the engine finds it as good as its own."""

    move: Move
    loss: int
    sound: bool


class GuessView(TypedDict):
    """A guess beside the move played and the engine's.

    `frames` are the position and the guess. `reason` is against the guess, and its squares and
    arrows belong on the board after it.
    """

    guess: ChoiceView
    played: ChoiceView
    best: Move
    exact: bool
    frames: list[Frame]
    reason: Message | None
    motif: Motif | None
    squares: Sequence[Move]
    arrows: Sequence[Arrow]


class ModelGame(TypedDict):
    """A game's moves."""

    moves: str


@route("GET", "/practice/counting")
def counting(
    visit: Visit, length: Annotated[int, range(1, 9)] = 2, seed: Count = 0
) -> CountingView:
    """Return the last `length` moves of one of the endgames, played perfectly."""
    endgames = (puzzle for puzzle in shipped_puzzles().values() if puzzle.is_endgame)
    long_enough = [x for x in endgames if len(x.line.replace(PASS, "").split()) >= length]
    puzzle = Random(seed).choice(long_enough)
    line = Line(puzzle.position, puzzle.moves)
    first = [at for at, move in enumerate(line.moves) if move is not PASS][-length]
    return {"frames": line_frames(line.positions[first], transcript(line.moves[first:]))}


@route("POST", "/guess")
def guess(visit: Visit, board: Board, played: Word, move: Word) -> GuessView:
    """Judge a guess, and the move that was played in its place."""
    position = Position.parse(board)
    guessed, made = check_move(position, move), check_move(position, played)

    def judge_both(engine: "Engine", stop: Stop) -> dict[Move, Judgement]:
        return {each: judge(engine, position, each, stop=stop) for each in {guessed, made}}

    judged = visit.think(Priority.HINT, judge_both)
    mine, theirs = judged[guessed], judged[made]
    # A reason with no motif asks to see two lines played out, which only a review can do.
    reason = mine.reason if mine.motif else None
    squares, arrows = reason.fault.marks(plies=1) if reason else ((), ())
    return {
        "guess": _choice_view(mine),
        "played": _choice_view(theirs),
        "best": mine.best,
        "exact": mine.exact and theirs.exact,
        "frames": line_frames(position, guessed),
        "reason": mine.explanation if reason else None,
        "motif": mine.motif,
        "squares": squares,
        "arrows": arrows,
    }


@route("POST", "/guess/game")
def model_game(visit: Visit, seed: Count = 0) -> ModelGame:
    """Return a game that the strongest human-like opponent plays against itself."""
    *_, strongest = (each for each in OPPONENTS if isinstance(each.method, Imitating))

    def play(engine: "Engine", stop: Stop) -> str:
        game = Game()
        while not game.position.is_over:
            game.play(engine.choose(game.position, strongest.name, seed=seed, stop=stop))
        return game.transcript

    return {"moves": visit.think(Priority.HINT, play)}


def _choice_view(judgement: Judgement) -> ChoiceView:
    return {"move": judgement.move, "loss": judgement.loss, "sound": not judgement.is_noticeable}
