"""Puzzles, retries and lessons."""

import sqlite3
import time
from asyncio import to_thread
from typing import Annotated, Literal

from fastapi import APIRouter, Path, Query
from pydantic import BaseModel, Field

from outflank.coach import practice
from outflank.coach.judge import judge
from outflank.coach.lessons import Step, lessons
from outflank.coach.practice import Card
from outflank.coach.puzzles import PLAY_OUT_EMPTIES, shipped_puzzles
from outflank.coach.reasons.comparison import Habit
from outflank.coach.retry import attempt
from outflank.hosts.server.context import Visitor
from outflank.hosts.server.lines import Board, check_move, line_json, transcript
from outflank.hosts.server.positions import Json, position_json
from outflank.hosts.server.thinking import Priority
from outflank.rules.errors import OutflankError, quote
from outflank.rules.position import Position
from outflank.store.progress import Progress

router = APIRouter()


class Try(BaseModel):
    """A position, and a move in it; with no move, a request for the answer."""

    board: Board
    move: str | None = Field(None, max_length=8)


class Mistake(BaseModel):
    """A position, and the move that was played in it."""

    board: Board
    move: str = Field(max_length=8, examples=["b1"])


class Outcome(BaseModel):
    """A puzzle, and whether it was solved at the first try."""

    board: Board
    solved: bool


@router.post("/attempt")
async def try_move(visit: Visitor, tried: Try) -> Json:
    """Judge a try. In an endgame, a right move comes back with the perfect defence after it."""
    position = Position.parse(tried.board)
    move = None if tried.move is None else check_move(position, tried.move)
    found = await visit.think(Priority.HINT, lambda e, stop: attempt(e, position, move, stop))
    judgement = found.judgement
    frames = line_json(position, transcript(judgement.line))
    plays_on = found.verdict == "right" and judgement.exact and _is_endgame(position)
    shown = 2
    while plays_on and shown < len(frames) and frames[shown]["color"] is not position.turn:
        shown += 1
    return {
        "verdict": found.verdict,
        "text": found.text,
        "squares": found.squares,
        "frames": frames[:shown],
        "finished": not plays_on or shown == len(frames),
    }


@router.get("/practice")
def next_puzzle(
    visit: Visitor,
    habit: Habit | None = None,
    grade: Literal["easy", "medium", "hard"] | None = None,
    skip: Annotated[int, Query(ge=0, le=10**6)] = 0,
) -> Json:
    """Return the next puzzle, after skipping some, and how many are due, waiting and solved."""
    now = time.time()
    met = [_card(row) for row in Progress(visit.database, visit.player).puzzles()]
    cards = practice.queue(met, now, habit, grade)
    waiting = [card.due for card in met if card.due is not None and card.due > now]
    return {
        "puzzle": _puzzle_json(cards[skip % len(cards)]) if cards else None,
        "due": sum(card.due is not None and card.due <= now for card in met),
        "waiting": len(waiting),
        "next_due_in": min(waiting) - now if waiting else None,
        "solved": sum(card.streak > 0 and card.grade is not None for card in met),
        "shipped": len(shipped_puzzles()),
    }


@router.post("/practice")
def note_outcome(visit: Visitor, outcome: Outcome) -> Json:
    """Note how a puzzle went, and return in how many seconds it comes back, if it does."""
    position, now = Position.parse(outcome.board), time.time()
    progress = Progress(visit.database, visit.player)
    if row := progress.puzzle(position):
        card = _card(row)
    elif puzzle := shipped_puzzles().get(str(position)):
        card = Card(str(position), puzzle.habit)
    else:
        raise OutflankError("That position is not one of your puzzles.")
    streak, due = card.after(outcome.solved, now)
    progress.schedule(position, card.habit, streak, due, now)
    return {"due_in": None if due is None else due - now}


@router.post("/practice/mistakes")
async def keep_mistake(visit: Visitor, mistake: Mistake) -> Json:
    """Add a mistake from any review to the player's puzzles."""
    position = Position.parse(mistake.board)
    move = check_move(position, mistake.move)
    reason = await visit.think(
        Priority.HINT, lambda engine, stop: judge(engine, position, move, stop=stop).reason
    )
    if reason is None:
        raise OutflankError(f"{move} is not a mistake.")
    progress = Progress(visit.database, visit.player)
    await to_thread(progress.add_mistake, position, move, reason.habit, time.time())
    return {}


@router.get("/lessons")
def all_lessons(visit: Visitor) -> Json:
    """Return every lesson. They need no engine, so they work while it is still compiling."""
    done = Progress(visit.database, visit.player).lessons_done()
    return {
        "lessons": [
            {
                "name": lesson.name,
                "title": lesson.title,
                "part": lesson.part,
                "done": lesson.name in done,
                "steps": [_step_json(step) for step in lesson.steps],
            }
            for lesson in lessons().values()
        ]
    }


@router.post("/lessons/{name}")
def finish_lesson(visit: Visitor, name: Annotated[str, Path(max_length=32)]) -> Json:
    """Note that a lesson is finished."""
    if name not in lessons():
        raise OutflankError(f"There is no lesson called {quote(name)}.")
    Progress(visit.database, visit.player).finish_lesson(name)
    return {}


def _is_endgame(position: Position) -> bool:
    return position.empties <= PLAY_OUT_EMPTIES


def _card(row: sqlite3.Row) -> Card:
    return Card(row["position"], row["habit"], row["played"], row["streak"], row["due"])


def _puzzle_json(card: Card) -> Json:
    position, shipped = Position.parse(card.board), shipped_puzzles().get(card.board)
    return {
        "position": position_json(position),
        "habit": card.habit if card.habit in tuple(Habit) else None,
        "grade": card.grade,
        "played": card.played,
        "endgame": _is_endgame(position),
        "margin": shipped.score if shipped and _is_endgame(position) else None,
    }


def _step_json(step: Step) -> Json:
    return {
        "text": step.text,
        "position": position_json(step.position),
        "lit": step.lit,
        "picks": step.pick,
        "answers": {move: line_json(step.position, move + step.then) for move in step.play},
        "right": step.right,
        "wrong": step.wrong,
        "lit_after": step.lit_after,
    }
