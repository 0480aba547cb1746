"""Help during a game: hints, blunder warnings and the proven outcome."""

from typing import Annotated, TypedDict

from outflank.app import session
from outflank.app.arguments import Count, Word
from outflank.app.routes import route
from outflank.app.visit import Priority, Visit
from outflank.coach import advice
from outflank.coach.advice import Advice
from outflank.coach.review import turns
from outflank.messages import Message
from outflank.play import transitions
from outflank.play.proof import PROOF_SECONDS, Proof, prove
from outflank.rules.errors import OutflankError


class WarningView(TypedDict):
    """Why the player's last move was a blunder, if it was."""

    warning: Advice | None


@route("POST", "/games/{game_id}/hint")
def hint(visit: Visit, game_id: Word, revision: int) -> Advice:
    """Suggest a move. It counts as help."""
    state = session.load(visit, game_id, revision)
    transitions.check_not_shared(state)
    transitions.check_can_move(state)
    visit.check_may_be_helped()
    visit.games.mark_helped(game_id)
    return visit.think(
        Priority.HINT, lambda engine, stop: advice.hint(engine, state.position, stop)
    )


@route("POST", "/games/{game_id}/warning")
def warning(visit: Visit, game_id: Word, revision: int) -> WarningView:
    """Say if the move that the player has just made against the computer was a blunder."""
    state = session.load(visit, game_id, revision)
    transitions.check_not_shared(state)
    placed = turns(state.game)[state.given :]
    if state.result or not (state.level and placed and placed[-1][0].turn is state.color):
        return {"warning": None}
    found = visit.think(
        Priority.HINT, lambda engine, stop: advice.warning(engine, *placed[-1], stop)
    )
    return {"warning": found}


@route("POST", "/games/{game_id}/proof")
def proof(
    visit: Visit,
    game_id: Word,
    revision: int,
    played: Count | None = None,
    seconds: Annotated[int, range(1, PROOF_SECONDS + 1)] = PROOF_SECONDS,
) -> Proof:
    """Return the proven outcome after `played` moves or, at the end, where it was let go.

    It is for the small boards. While the game lasts, it counts as help.
    """
    state = session.load(visit, game_id, revision)
    transitions.check_not_shared(state)
    state = state.at(played)
    if state.start.size == 8:
        raise OutflankError(Message("game.proof.small_boards_only"))
    visit.games.mark_helped(game_id)
    return visit.think(Priority.REVIEW, lambda engine, stop: prove(state, engine, stop, seconds))
