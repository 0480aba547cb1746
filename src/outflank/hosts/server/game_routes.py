"""Playing a game. A change names the revision that the page saw, so it is made at most once."""

from asyncio import to_thread
from dataclasses import asdict
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Path
from pydantic import BaseModel, Field

from outflank.coach import advice
from outflank.coach.review import turns
from outflank.hosts.server.context import Visitor
from outflank.hosts.server.game_json import game_json
from outflank.hosts.server.positions import Json
from outflank.hosts.server.thinking import Priority
from outflank.play import computer, wording
from outflank.play.proof import prove
from outflank.play.session import Setup, computer_to_move
from outflank.rules.color import Color
from outflank.rules.errors import IllegalMoveError, OutflankError
from outflank.store.tables import LARGEST_NUMBER

router = APIRouter(prefix="/games")

GameId = Annotated[str, Path(pattern=r"^[0-9a-f]{16}$")]


class NewGame(BaseModel):
    """The choices that begin a game."""

    level: str | None = Field("easy", max_length=16)
    color: Color = Color.BLACK
    size: Literal[4, 6, 8] = 8
    rules: Literal["othello", "reversi"] = "othello"
    balanced: bool = False
    seed: int | None = Field(None, ge=0, le=LARGEST_NUMBER)


class Seen(BaseModel):
    """The revision of the game that the page shows."""

    revision: int


class SeenAndMove(Seen):
    """A person's move."""

    move: str = Field(max_length=8)


@router.get("/current")
def current(visit: Visitor) -> Json:
    """Return the open game."""
    return game_json(visit.session.current(), visit.session.games)


@router.post("")
def begin(visit: Visitor, choices: NewGame) -> Json:
    """Begin a game."""
    return game_json(visit.session.begin(Setup(**choices.model_dump())), visit.session.games)


@router.post("/{game_id}/open")
def reopen(visit: Visitor, game_id: GameId) -> Json:
    """Put a past game on the board."""
    session = visit.session
    return game_json(session.reopen(session.load(game_id)), session.games)


@router.post("/{game_id}/move")
def move(visit: Visitor, game_id: GameId, seen: SeenAndMove) -> Json:
    """Make a person's move."""
    session = visit.session
    try:
        saved = session.play(session.load(game_id, seen.revision), seen.move)
    except IllegalMoveError as error:
        raise OutflankError(wording.refusal(error)) from None
    return game_json(saved, session.games)


@router.post("/{game_id}/reply")
async def reply(visit: Visitor, game_id: GameId, seen: Seen) -> Json:
    """Make the computer's move."""
    session = visit.session
    saved = await to_thread(session.load, game_id, seen.revision)
    if not computer_to_move(saved):
        raise OutflankError("It is not the computer's turn.")
    chosen = computer.instant_move(saved) or await visit.think(
        Priority.MOVE, partial(computer.searched_move, saved)
    )
    return await to_thread(lambda: game_json(session.reply(saved, chosen), session.games))


@router.post("/{game_id}/undo")
def undo(visit: Visitor, game_id: GameId, seen: Seen) -> Json:
    """Take back the player's last move."""
    session = visit.session
    return game_json(session.undo(session.load(game_id, seen.revision)), session.games)


@router.post("/{game_id}/redo")
def redo(visit: Visitor, game_id: GameId, seen: Seen) -> Json:
    """Restore the move last undone."""
    session = visit.session
    return game_json(session.redo(session.load(game_id, seen.revision)), session.games)


@router.post("/{game_id}/resign")
def resign(visit: Visitor, game_id: GameId, seen: Seen) -> Json:
    """Give up the game."""
    session = visit.session
    return game_json(session.resign(session.load(game_id, seen.revision)), session.games)


@router.post("/{game_id}/hint")
async def hint(visit: Visitor, game_id: GameId, seen: Seen) -> Json:
    """Suggest a move. It counts as help."""
    session = visit.session
    position = await to_thread(lambda: session.ask_for_help(session.load(game_id, seen.revision)))
    found = await visit.think(
        Priority.HINT, lambda engine, stop: advice.hint(engine, position, stop)
    )
    return asdict(found)


@router.post("/{game_id}/warning")
async def warning(visit: Visitor, game_id: GameId, seen: Seen) -> Json:
    """Say if the move that the computer is about to answer was a blunder."""
    saved = await to_thread(visit.session.load, game_id, seen.revision)
    placed = turns(saved.game)[saved.given :]
    if not (computer_to_move(saved) and placed and placed[-1][0].turn is saved.color):
        return {"warning": None}
    found = await visit.think(
        Priority.HINT, lambda engine, stop: advice.warning(engine, *placed[-1], stop)
    )
    return {"warning": found and asdict(found)}


@router.post("/{game_id}/proof")
async def proof(visit: Visitor, game_id: GameId, seen: Seen) -> Json:
    """Return the proven outcome on a small board or, after the game, where it was let go."""
    saved = await to_thread(visit.session.load, game_id, seen.revision)
    return asdict(await visit.think(Priority.REVIEW, partial(prove, saved)))
