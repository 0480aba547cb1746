"""Drilling a repertoire. The computer replies as people do, and positions return ever later."""

from random import Random
from typing import TypedDict

from outflank.app.arguments import Count, Moves, Word
from outflank.app.lines import Frame, check_move, frames_of, replay
from outflank.app.openings.archive import Name, archive_of
from outflank.app.routes import route
from outflank.app.visit import Visit
from outflank.book.repertoire import Repertoire
from outflank.coach.schedule import Card
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError
from outflank.rules.game import Game
from outflank.rules.move import Move
from outflank.rules.opening_names import last_opening
from outflank.rules.orientation import orient
from outflank.store.archive import Filter


class DrillView(TypedDict):
    """A drill after the player's answer, and the computer's reply to a right one.

    Attributes:
        moves: The transcript so far.
        frames: The board after each move that has just been made.
        expected: After a miss, the moves that would have been right.
        chosen: The player's own moves that were made for them, on the way to what is due.
        comments: What the player wrote about the moves that have just been made.
        due: How many positions of this repertoire are due.
    """

    color: Color
    moves: str
    frames: list[Frame]
    expected: list[Move]
    chosen: list[Move]
    comments: list[str]
    opening: Message | None
    ended: bool
    due: int


class DueView(TypedDict):
    """How many positions both repertoires have, and how many of them are due."""

    positions: int
    due: int


@route("GET", "/drills")
def due(visit: Visit) -> DueView:
    """Count the positions to drill."""
    repertoires = [visit.repertoires.get(color) for color in Color]
    return {
        "positions": sum(len(each.questions) for each in repertoires),
        "due": sum(len(due_questions(visit, each)) for each in repertoires),
    }


@route("POST", "/drills")
def begin(
    visit: Visit, color: Color | None = None, seed: Count | None = None, against: Name = ""
) -> DrillView:
    """Begin a line, by default with the colour that has more due. Nothing is stored.

    `against` names a player in the archive, whose replies the computer then makes.
    """
    random = Random(seed)
    repertoires = [visit.repertoires.get(each) for each in ([color] if color else Color)]
    if not (ready := [each for each in repertoires if each.questions]):
        raise OutflankError(Message("drill.nothing"))
    repertoire = max(ready, key=lambda each: (len(due_questions(visit, each)), random.random()))
    # The first move is made for Black too: all four are alike, and it sets the orientation.
    game = Game()
    game.play(random.choice(game.position.legal_moves))
    return _go_on(visit, repertoire, game, 0, random, against)


@route("POST", "/drills/answer")
def answer(
    visit: Visit,
    color: Color,
    moves: Moves,
    move: Word,
    seed: Count | None = None,
    against: Name = "",
) -> DrillView:
    """Judge a move. A miss brings the position back soon; only a due one earns a longer wait."""
    game = replay(None, moves)
    repertoire, position, now = visit.repertoires.get(color), game.position, visit.now()
    key, played = orient(position).key, check_move(position, move)
    if key not in repertoire.questions:
        raise OutflankError(Message("drill.changed"))
    is_right = played in repertoire.moves(position)
    card = visit.drills.get(key.hex()) or Card(key.hex(), due=now)
    visit.drills.save(card.after(is_right, now), now)
    first = len(game.transcript) // 2 + 1
    if not is_right:
        missed = _view(visit, repertoire, game, first)
        missed["expected"] = repertoire.moves(position, distinct=True)
        return missed
    game.play(played)
    return _go_on(visit, repertoire, game, first, Random(seed), against)


def due_questions(visit: Visit, repertoire: Repertoire) -> set[bytes]:
    """Return the positions that are new, or whose time has come."""
    resting = visit.drills.resting(visit.now())
    return {key for key in repertoire.questions if key.hex() not in resting}


def _go_on(
    visit: Visit, repertoire: Repertoire, game: Game, first: int, random: Random, against: str
) -> DrillView:
    """Play on to the next question. Of the player's own choices, make those that could miss it."""
    waiting, chosen = due_questions(visit, repertoire), list[Move]()
    opponent = Filter(against, color=repertoire.color.opponent)
    while True:
        position = game.position
        is_own = position.turn is repertoire.color
        is_due = orient(position).key in waiting
        if is_own and (is_due or against or not repertoire.could_miss(position, waiting)):
            break
        habits = archive_of(visit).explore(position, opponent).moves if against else ()
        if not (move := repertoire.reply(position, waiting, random, habits)):
            break
        chosen += [move] if is_own else []
        game.play(move)
    view = _view(visit, repertoire, game, first)
    view["chosen"] = chosen
    return view


def _view(visit: Visit, repertoire: Repertoire, game: Game, first: int) -> DrillView:
    opening = last_opening(game.positions)
    shown = [each for each in game.positions if not each.must_pass][first:]
    return {
        "color": repertoire.color,
        "moves": game.transcript,
        "frames": frames_of(game)[first:],
        "expected": [],
        "chosen": [],
        "comments": list(filter(None, map(repertoire.comment, shown))),
        "opening": opening.label if opening else None,
        "ended": orient(game.position).key not in repertoire.questions,
        "due": len(due_questions(visit, repertoire)),
    }
